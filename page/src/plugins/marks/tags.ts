// What every language's marks have in common. A mark is put inside a line, so no line moves.

export const MARK = "data-direct-edit-source";
// Only these, because other renderers, such as React Three Fiber, read a dashed prop as a path.
const MARKED_TAGS =
  /^(a|abbr|address|article|aside|b|blockquote|body|button|canvas|caption|cite|code|d[dlt]|details|dialog|div|em|fieldset|figcaption|figure|footer|form|h[1-6r]|header|i|iframe|img|input|kbd|label|legend|li|main|mark|menu|nav|[ou]l|p|picture|pre|progress|section|select|small|span|strong|su[bp]|summary|svg|t[dhr]|table|tbody|textarea|tfoot|thead|time|video)$/;

export type Insertion = [offset: number, text: string];

export interface SyntaxNode {
  type: string | number;
}

/** One file's text, and what is added to it. */
export class Marker {
  readonly #insertions: Insertion[] = [];

  constructor(
    readonly code: string,
    readonly file: string,
  ) {}

  /** `file:line:column`. */
  placeOf(offset: number): string {
    const lines = this.code.slice(0, offset).split("\n");
    const before = lines[lines.length - 1] ?? "";
    return `${this.file}:${lines.length}:${before.replace(/^\ufeff/, "").length + 1}`;
  }

  insert(offset: number, text: string): void {
    this.#insertions.push([offset, text]);
  }

  /** `start` is the offset of the tag's `<`. */
  markTag(start: number, tag: string): void {
    if (MARKED_TAGS.test(tag)) this.addAttribute(start, tag, MARK);
  }

  addAttribute(start: number, tag: string, attribute: string): void {
    if (!this.code.startsWith(`<${tag}`, start)) return;
    // Entities mean the same in HTML, JSX, templates and strings of HTML.
    const place = this.placeOf(start).replace(/[&"'`$\\{}<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    this.insert(start + 1 + tag.length, ` ${attribute}="${place}"`);
  }

  result(): string {
    let [marked, done] = ["", 0];
    for (const [offset, text] of this.#insertions.sort((one, other) => one[0] - other[0])) {
      marked += this.code.slice(done, offset) + text;
      done = offset;
    }
    return marked + this.code.slice(done);
  }
}

/** Visits each node of a compiler's syntax tree once, a parent before its children. */
export function visit<Node extends SyntaxNode>(
  tree: unknown,
  onNode: (node: Node, parent?: Node) => void,
): void {
  const seen = new Set<unknown>();
  const enter = (value: unknown, parent?: Node): void => {
    if (!value || typeof value !== "object" || seen.has(value)) return;
    seen.add(value);
    const node = "type" in value ? (value as Node) : undefined;
    if (node) onNode(node, parent);
    for (const child of Object.values(value)) enter(child, node ?? parent);
  };
  enter(tree);
}
