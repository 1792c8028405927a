// Where the pill stands: in the corner that the user has dragged it to, clear of the controls there.

import { overlayParts } from "../overlay-host";
import { keep, recall } from "../storage";

const CORNERS = ["bottom left", "bottom right", "top left", "top right"];
/** From the top or the bottom of the window. It takes the first that is free. */
const DISTANCES = [16, 68, 120, 172];
const SIDE_PX = 16;
/** The room that it wants, whatever its label is now. */
const SIZE = { width: 190, height: 28 };
/** A click may wobble this far. */
const SLOP_PX = 5;
const CONTROL =
  "a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=tab], iframe";
const ARROWS: Record<string, [RegExp, string]> = {
  ArrowLeft: [/right/, "left"],
  ArrowRight: [/left/, "right"],
  ArrowUp: [/bottom/, "top"],
  ArrowDown: [/top/, "bottom"],
};

export class Corner {
  #chosen = CORNERS.find((corner) => corner === recall("localStorage", "corner"));
  #isDragged = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly root: HTMLElement,
    private readonly handle: HTMLElement,
  ) {
    handle.onpointerdown = (event) => this.#drag(event);
    handle.onkeydown = (event) => {
      const [from, to] = ARROWS[event.key] ?? [];
      if (!from || !to) return;
      event.preventDefault();
      this.#choose((root.dataset.corner ?? "").replace(from, to));
    };
  }

  /** Whether the click that is being handled ends a drag. */
  get isDragged(): boolean {
    return this.#isDragged;
  }

  place(): void {
    const corners = this.#chosen ? [this.#chosen] : CORNERS;
    const places = corners.flatMap((corner) => DISTANCES.map((distance) => ({ corner, distance })));
    const overlay = ["panel", "toolbar", "comment-card"]
      .flatMap(overlayParts)
      .map((part) => part.getBoundingClientRect());
    const clear = places.filter(
      (place) => !overlay.some((box) => overlaps(box, boxAt(place.corner, place.distance))),
    );
    const [place] = [
      ...clear
        .slice(0, 2 * DISTANCES.length)
        .filter(({ corner, distance }) => !this.#coversApp(boxAt(corner, distance))),
      ...clear,
      ...places,
    ];
    this.root.dataset.corner = place?.corner;
    this.root.style.setProperty("--distance", `${place?.distance}px`);
  }

  #choose(corner: string): void {
    this.#chosen = corner;
    keep("localStorage", "corner", corner);
    this.place();
  }

  #drag(press: PointerEvent): void {
    if (press.button !== 0) return;
    const { handle, root } = this;
    handle.setPointerCapture(press.pointerId);
    handle.onpointermove = ({ clientX, clientY }) => {
      const [x, y] = [clientX - press.clientX, clientY - press.clientY];
      this.#isDragged ||= Math.hypot(x, y) > SLOP_PX;
      if (this.#isDragged) root.style.translate = `${x}px ${y}px`;
    };
    handle.onpointerup = handle.onpointercancel = ({ type, clientX, clientY }) => {
      handle.onpointermove = handle.onpointerup = handle.onpointercancel = null;
      root.style.translate = "";
      if (this.#isDragged && type === "pointerup")
        this.#choose(
          `${clientY < innerHeight / 2 ? "top" : "bottom"} ${clientX < innerWidth / 2 ? "left" : "right"}`,
        );
      // The click comes before this.
      setTimeout(() => (this.#isDragged = false));
    };
  }

  /** Only a control that stays there counts. The user can scroll any other from under the pill. */
  #coversApp({ left, top, width, height }: DOMRect): boolean {
    const isScrollable = document.documentElement.scrollHeight > innerHeight;
    for (let x = left + 4; x < left + width; x += 26) {
      for (const under of document.elementsFromPoint(x, top + height / 2)) {
        if (under === this.host) continue;
        // Next.js has its own badge in the corner.
        if (under.localName === "nextjs-portal") return true;
        if (under.matches(CONTROL) && (!isScrollable || isPinned(under))) return true;
      }
    }
    return false;
  }
}

function boxAt(corner: string, distance: number): DOMRect {
  const x = corner.endsWith("left") ? SIDE_PX : innerWidth - SIDE_PX - SIZE.width;
  const y = corner.startsWith("top") ? distance : innerHeight - distance - SIZE.height;
  return new DOMRect(x, y, SIZE.width, SIZE.height);
}

function overlaps(one: DOMRect, other: DOMRect): boolean {
  return one.left < other.right && one.right > other.left && one.top < other.bottom && one.bottom > other.top;
}

function isPinned(element: Element): boolean {
  for (let node: Element | null = element; node; node = node.parentElement) {
    if (["fixed", "sticky"].includes(getComputedStyle(node).position)) return true;
  }
  return false;
}
