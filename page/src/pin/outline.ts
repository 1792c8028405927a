const FOREIGN =
  "script, style, template, noscript, [data-direct-edit], nextjs-portal, next-route-announcer, vite-error-overlay";
const TEXT_CHARS = 160;
const CONTEXT_CHARS = 60;
const SAMPLE_TEXTS = 24;

/** A page's elements and texts in order, read once. It holds until the page changes. */
export class Outline {
  readonly elements: HTMLElement[] = [];
  readonly #texts: string[] = [];
  /** Each element's first text, and the one after its last. */
  readonly #ranges = new Map<Element, [number, number]>();
  readonly #steps = new Map<Element, { index: number; siblings: Element[] }>();

  constructor(readonly document: Document) {
    if (document.body) this.#read(document.body);
  }

  has(element: Element): boolean {
    return this.#ranges.has(element);
  }

  /** Its first words, without spaces, since markup decides where those are. */
  text(element: Element): string {
    const [start, end] = this.#range(element);
    let text = "";
    for (let at = start; at < end && text.length < TEXT_CHARS; at++) text += this.#texts[at];
    return text.slice(0, TEXT_CHARS);
  }

  /** The first other text of the nearest ancestor that has one, the text before it, and the text after it. */
  context(element: Element): string[] {
    const [start, end] = this.#range(element);
    let heading: string | undefined;
    for (let ancestor = element.parentElement; ancestor && !heading; ancestor = ancestor.parentElement) {
      const [first, last] = this.#range(ancestor);
      if (first < start) heading = this.#texts[first];
      else if (last > end) heading = this.#texts[end];
    }
    return [heading, this.#texts[start - 1], this.#texts[end]].map((text) =>
      (text ?? "").slice(0, CONTEXT_CHARS),
    );
  }

  /** Some of the page's other phrases. */
  sampleTexts(element: Element): string[] {
    const [start, end] = this.#range(element);
    const others = new Set(this.#texts.filter((_, at) => at < start || at >= end));
    const phrases = [...others].filter((text) => text.length <= CONTEXT_CHARS && /\p{L}{3}/u.test(text));
    return phrases.slice(0, SAMPLE_TEXTS);
  }

  hasContext(words: string): boolean {
    return this.#texts.some((text) => text.slice(0, CONTEXT_CHARS) === words);
  }

  path(element: Element): [string, number, number][] {
    const path: [string, number, number][] = [];
    for (let node: Element | null = element; node; node = node.parentElement) {
      const step = this.#steps.get(node);
      if (step) path.unshift([node.localName, step.index, step.siblings.length]);
    }
    return path;
  }

  #range(element: Element): [number, number] {
    return this.#ranges.get(element) ?? [0, 0];
  }

  #read(element: HTMLElement): void {
    const start = this.#texts.length;
    this.elements.push(element);
    const byTag = new Map<string, Element[]>();
    // React splits one text into several nodes, and the overlay's preview joins them.
    let run = "";
    const endRun = (): void => {
      const text = squeeze(run);
      if (text) this.#texts.push(text);
      run = "";
    };
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE) run += node.nodeValue;
      if (node.nodeType !== Node.ELEMENT_NODE) continue;
      const child = node as HTMLElement;
      if (child.matches(FOREIGN)) continue;
      endRun();
      const siblings = byTag.get(child.localName) ?? [];
      byTag.set(child.localName, siblings);
      this.#steps.set(child, { index: siblings.length, siblings });
      siblings.push(child);
      this.#read(child);
    }
    endRun();
    this.#ranges.set(element, [start, this.#texts.length]);
  }
}

/** A text as `Outline.text` gives it. */
export function squeeze(text: string): string {
  return text.replace(/\s+/g, "").slice(0, TEXT_CHARS);
}

export function isVisible(element: Element): boolean {
  const { display, visibility } = styleOf(element);
  return visibility === "visible" && (display === "contents" || element.getClientRects().length > 0);
}

/** The element may be in a frame. */
export function styleOf(element: Element): CSSStyleDeclaration {
  return (element.ownerDocument.defaultView ?? window).getComputedStyle(element);
}
