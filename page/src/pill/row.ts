// One annotation in the pill's review. It lasts across updates, and with it what the user has typed.

import type { Actions } from "../client/actions";
import type { Correction, PageRow, Row, ShownMessage } from "../protocol";
import { box, button, changeLine, element, messageBox, sentence } from "./parts";
import { ReplyField } from "./reply";

const CORRECTIONS: Record<Correction, string> = {
  askAgain: "Ask again",
  onlyThisOne: "Only this one",
  allOfThem: "All of them",
  undo: "Undo",
};
const CHANGES_SHOWN = 3;

export class RowView {
  readonly #facts = box("facts");
  readonly #buttons = box("buttons");
  readonly #problem = element("div", { className: "problem", role: "alert" });
  readonly #reply: ReplyField;
  readonly element = element("div", { className: "row", role: "group", tabIndex: -1 });
  #isReplying = false;
  #shown = "";

  constructor(
    public data: PageRow,
    private readonly actions: Actions,
  ) {
    this.#reply = new ReplyField(data.row.id, actions, () => {
      this.#isReplying = false;
      this.#showReply();
    });
    this.element.dataset.id = data.row.id;
    this.element.append(this.#facts, this.#reply.element, this.#buttons, this.#problem);
    this.element.ondrop = ({ dataTransfer }) => {
      this.#startReply();
      void this.#reply.attach([...(dataTransfer?.files ?? [])]);
    };
  }

  show(data: PageRow): void {
    this.data = data;
    const shown = JSON.stringify([data, location.pathname]);
    if (shown !== this.#shown) {
      this.#shown = shown;
      this.element.ariaLabel = data.row.label;
      this.element.classList.toggle("compact", !data.row.needsYou && data.row.state !== "question");
      this.element.dataset.tone = data.row.tone;
      this.#facts.replaceChildren(...factsOf(data));
      this.#buttons.replaceChildren(...this.#makeButtons());
    }
    this.#showReply();
  }

  /** Its field if that is open, and else the row. */
  focus(): void {
    if (this.#reply.element.hidden) this.element.focus({ preventScroll: true });
    else this.#reply.focus();
  }

  #startReply(): void {
    this.#isReplying = true;
    this.#showReply();
    this.#reply.focus();
  }

  #showReply(): void {
    const isOpen = this.#isReplying || this.#reply.hasDraft || this.data.row.state === "question";
    // Keys must not fall to the page's shortcuts when the field goes.
    if (!isOpen && this.#reply.element.matches(":focus-within")) this.element.focus({ preventScroll: true });
    this.#reply.element.hidden = !isOpen;
    this.element.classList.toggle("replying", isOpen);
    this.#reply.update();
  }

  #makeButtons(): HTMLElement[] {
    const { id, state, needsYou, corrections } = this.data.row;
    const action = (label: string, className: string, work: () => Promise<void>): HTMLElement =>
      button(label, className, () => {
        this.#problem.textContent = "";
        work().catch((error: unknown) => (this.#problem.textContent = sentence(error)));
      });
    const buttons = corrections.map((correction, place) =>
      action(CORRECTIONS[correction], needsYou && place === 0 ? "primary" : "", () =>
        this.actions.act(id, { is: "correct", correction }),
      ),
    );
    if (
      ["waiting", "held", "question", "stuck", "misplaced", "sentAgain"].includes(state) &&
      this.data.row.status !== "resolved"
    )
      buttons.push(action("Withdraw", "", () => this.actions.withdraw(id)));
    buttons.push(button("Reply", "start-reply", () => this.#startReply()));
    if (needsYou) buttons.push(action("Mark seen", "quiet", () => this.actions.act(id, { is: "markSeen" })));
    return buttons;
  }
}

function factsOf({ row, messages, path, isFromClosedTab }: PageRow): HTMLElement[] {
  const label = element("b", { dir: "auto", title: row.label }, row.label);
  const facts = [
    box(
      "head",
      row.isUndo ? element("span", { className: "badge" }, "Undo") : "",
      label,
      box("tag", row.headline),
    ),
  ];
  facts.push(...row.changes.slice(0, CHANGES_SHOWN).map((change) => changeLine(change, row.label)));
  const elsewhere = [
    isFromClosedTab && "From a tab that is closed",
    path && path !== location.pathname && `On ${path}`,
  ];
  if (elsewhere.some(Boolean)) facts.push(box("faint", elsewhere.filter(Boolean).join(" · ")));
  if (row.reason) facts.push(element("div", { className: "reason", dir: "auto" }, row.reason));
  return [...facts, ...currentMessages(messages, row).map(messageBox)];
}

/** A question needs the whole conversation. Any other row has room only for the latest. */
function currentMessages(messages: ShownMessage[], { state, status }: Row): ShownMessage[] {
  if (state === "question") return messages;
  if (status === "pending" || status === "acknowledged") return messages.slice(-1);
  return messages.slice(messages.findLastIndex(({ author }) => author === "user") + 1);
}
