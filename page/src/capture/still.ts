// A still is a lifeless copy of the part of a page around one element. Making it takes a few milliseconds.
// It is drawn later, in small steps, whatever has become of the page by then.

import { styleOf } from "../pin/outline";
import { copySheets, type SheetCopy } from "./sheets";

/** The most of an element that a picture shows, in CSS pixels. */
export const MAX_SUBJECT = { width: 1280, height: 640 };
/** What is further from that keeps its size and loses its content. */
const REACH = { x: 140, y: 90 };
const MAX_ELEMENTS = 1200;
const MAX_EMPTY_BOXES = 300;

const LEFT_OUT = `script, noscript, template, style, link, meta, base, title, source, track, param,
  [data-direct-edit], [data-direct-edit-host], nextjs-portal, vite-error-overlay`;
const EMBEDDED = "iframe, frame, object, embed, video, audio";
const SECRET = `input[type=password i], input[autocomplete*=password i], input[name*=password i],
  input[autocomplete*=cc- i], input[autocomplete=one-time-code i]`;
const MASK = "••••••••";

export class Still {
  readonly root: HTMLElement;
  /** The copy of what the picture is of. */
  subject: HTMLElement;
  readonly sheets: SheetCopy[] = [];
  readonly baseUrl: string;
  /** It has no window, so nothing in it loads or runs. */
  readonly #document = document.implementation.createHTMLDocument("");
  readonly #copies = new Map<Element, HTMLElement>();
  readonly #reach: { left: number; right: number; top: number; bottom: number };
  #emptyBoxes = 0;

  /** `also` are copied wherever they are. Throws if there is too much around `original`. */
  constructor(
    private readonly original: HTMLElement,
    private readonly also: Element[] = [],
  ) {
    const page = original.ownerDocument;
    const { left, top, width, height } = original.getBoundingClientRect();
    this.#reach = {
      left: left - REACH.x,
      top: top - REACH.y,
      right: left + Math.min(width, MAX_SUBJECT.width) + REACH.x,
      bottom: top + Math.min(height, MAX_SUBJECT.height) + REACH.y,
    };
    this.baseUrl = page.baseURI;
    this.root = this.#copyAlone(page.documentElement);
    const head = this.root.appendChild(this.#document.createElement("head"));
    this.sheets.push(...copySheets(page, head));
    this.root.append(this.#copy(page.body) ?? "");
    const subject = this.copyOf(original);
    if (!subject) throw new Error("The element is not part of the app's page.");
    this.subject = subject;
  }

  copyOf(element: Element | undefined): HTMLElement | undefined {
    return element && this.#copies.get(element);
  }

  #copy(element: HTMLElement): HTMLElement | undefined {
    if (element.matches(LEFT_OUT)) return undefined;
    const isNeeded = [this.original, ...this.also].some((needed) => element.contains(needed));
    const style = styleOf(element);
    if (!isNeeded) {
      // A bar or a backdrop would stand elsewhere in a page that is not scrolled.
      if (style.position === "fixed" && !this.original.contains(element)) return undefined;
      if (this.#isOutOfSight(element, style)) return this.#emptyBox(element, style);
    }
    if (this.#copies.size - this.#emptyBoxes > MAX_ELEMENTS) throw new Error("There is too much to copy.");
    const copy = this.#copyAlone(element);
    // A column's width comes from rows that may be left out.
    if (style.display === "table-cell") {
      for (const name of ["width", "min-width"]) copy.style.setProperty(name, style.width, "important");
    }
    // The copy of a modal dialog is not modal, and would lose its fixed position.
    if (element.localName === "dialog") copy.style.setProperty("position", style.position, "important");
    if (element.matches(EMBEDDED)) {
      keepSize(copy, style);
      return copy;
    }
    this.#copyChildren(element, copy);
    if (element.shadowRoot) {
      const shadow = copy.attachShadow({ mode: "open" });
      this.sheets.push(...copySheets(element.shadowRoot, shadow));
      this.#copyChildren(element.shadowRoot, shadow);
    }
    return copy;
  }

  #copyChildren(parent: ParentNode, copy: ParentNode): void {
    for (const child of parent.childNodes) {
      if (child.nodeType === Node.TEXT_NODE) copy.append(child.nodeValue ?? "");
      if (child.nodeType === Node.ELEMENT_NODE) copy.append(this.#copy(child as HTMLElement) ?? "");
    }
  }

  #isOutOfSight(element: Element, { display }: CSSStyleDeclaration): boolean {
    // An icon may be drawn from a hidden SVG elsewhere.
    if (element.closest("svg, select") || element.querySelector(":scope > svg symbol")) return false;
    if (display === "none") return true;
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    if (display === "inline" || width === 0 || height === 0) return false;
    const reach = this.#reach;
    return right < reach.left || left > reach.right || bottom < reach.top || top > reach.bottom;
  }

  #emptyBox(element: HTMLElement, style: CSSStyleDeclaration): HTMLElement | undefined {
    if (this.#emptyBoxes === MAX_EMPTY_BOXES) return undefined;
    this.#emptyBoxes += 1;
    const copy = this.#copyAlone(element);
    for (const name of ["src", "srcset"]) copy.removeAttribute(name);
    keepSize(copy, style);
    return copy;
  }

  #copyAlone(element: HTMLElement): HTMLElement {
    const copy = this.#document.importNode(element, false);
    this.#copies.set(element, copy);
    const loads = element.matches(EMBEDDED) ? ["src", "srcdoc", "data"] : [];
    for (const name of copy.getAttributeNames()) {
      // XML, in which it is drawn, refuses a prefix that it does not know.
      const isForeign = name.startsWith("xmlns") || (name.includes(":") && name !== "xlink:href");
      if (isForeign || name.startsWith("on") || ["autofocus", "loading", ...loads].includes(name))
        copy.removeAttribute(name);
    }
    // The drawing gives a placeholder the colour of its field's text.
    if (element.matches(":placeholder-shown"))
      copy.style.color = getComputedStyle(element, "::placeholder").color;
    if (element.matches(SECRET) || window.__REDLINE__?.shownPasswords?.has(element)) {
      copy.removeAttribute("value");
      (copy as HTMLInputElement).value = (element as HTMLInputElement).value && MASK;
    } else if (element.localName === "img") {
      copy.removeAttribute("srcset");
      copy.setAttribute("src", (element as HTMLImageElement).currentSrc);
    } else if (element.localName === "option") {
      copy.toggleAttribute("selected", (element as HTMLOptionElement).selected);
    } else if (element.localName === "canvas") {
      const canvas = element as HTMLCanvasElement;
      if (canvas.width * canvas.height > 0)
        (copy as HTMLCanvasElement).getContext("2d")?.drawImage(canvas, 0, 0);
    }
    return copy;
  }
}

function keepSize(copy: HTMLElement, { width, height }: CSSStyleDeclaration): void {
  copy.style.setProperty("width", width, "important");
  copy.style.setProperty("height", height, "important");
}
