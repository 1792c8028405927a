// The list in the pill's panel: this tab's annotations, and an outline around the element of the one in hand.

import type { Actions } from "../client/actions";
import type { AnnotationId, PageRow } from "../protocol";
import { box } from "./parts";
import { RowView } from "./row";

const HEADINGS = ["Needs you", "In progress", "Done"] as const;
type Heading = (typeof HEADINGS)[number];

export class Review {
  readonly element = box("rows");
  readonly outline = box("outline");
  readonly #headings = new Map(HEADINGS.map((words) => [words, box("heading", words)]));
  #views = new Map<AnnotationId, RowView>();
  #loads = 0;
  #pointedAt: RowView | undefined;

  constructor(private readonly actions: Actions) {
    this.outline.hidden = true;
    this.element.onpointerleave = () => this.stopPointing();
  }

  /** What it shows stays if Redline does not answer. */
  async load(): Promise<void> {
    const load = ++this.#loads;
    const rows = await this.actions.rows().catch(() => undefined);
    if (rows && load === this.#loads) this.#show(rows);
  }

  /** Returns false if it has no row. */
  focusFirst(): boolean {
    const [first] = this.#views.values();
    first?.focus();
    return first !== undefined;
  }

  stopPointing(): void {
    this.#pointedAt = undefined;
    this.outline.hidden = true;
  }

  #show(rows: PageRow[]): void {
    const root = this.element.getRootNode() as ShadowRoot;
    const focused = root.activeElement as HTMLElement | null;
    const inHand = [...this.#views.values()].find((view) => view.element.contains(focused));
    this.#views = new Map(
      rows.map((data) => [data.row.id, this.#views.get(data.row.id) ?? this.#makeView(data)]),
    );
    const wanted = new Set<Element>();
    for (const data of rows) {
      for (const line of [this.#headings.get(headingOf(data)), this.#views.get(data.row.id)?.element]) {
        if (line) wanted.add(line);
      }
    }
    for (const line of [...this.element.children]) {
      if (!wanted.has(line)) line.remove();
    }
    for (const [place, line] of [...wanted].entries()) {
      if (this.element.children[place] !== line)
        this.element.insertBefore(line, this.element.children[place] ?? null);
    }
    for (const data of rows) this.#views.get(data.row.id)?.show(data);
    if (!this.#pointedAt?.element.isConnected) this.stopPointing();
    // Moving a row, or replacing its buttons, takes the focus from it.
    if (inHand && !root.activeElement) {
      if (inHand.element.isConnected) inHand.focus();
      else this.element.parentElement?.focus();
    }
  }

  #makeView(data: PageRow): RowView {
    const view = new RowView(data, this.actions);
    view.element.onpointerenter = () => void this.#pointAt(view);
    view.element.addEventListener("focusin", ({ target }) => {
      if (target instanceof Element && target.matches(":focus-visible")) void this.#pointAt(view);
    });
    view.element.onclick = async ({ target }) => {
      if (!(target instanceof Element) || !target.closest(".head, .change")) return;
      (await this.actions.find(view.data))?.scrollIntoView({ block: "center", behavior: "smooth" });
    };
    return view;
  }

  async #pointAt(view: RowView): Promise<void> {
    if (this.#pointedAt === view) return;
    this.stopPointing();
    this.#pointedAt = view;
    const found = await this.actions.find(view.data);
    // It follows the element as the page scrolls.
    const follow = (): void => {
      if (this.#pointedAt !== view || !found) return;
      const { left, top, width, height } = found.getBoundingClientRect();
      this.outline.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
      this.outline.hidden = !found.isConnected;
      requestAnimationFrame(follow);
    };
    follow();
  }
}

function headingOf({ row }: PageRow): Heading {
  if (row.needsYou) return "Needs you";
  return row.status === "pending" || row.status === "acknowledged" || row.state === "checking"
    ? "In progress"
    : "Done";
}
