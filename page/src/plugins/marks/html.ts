// Marks HTML files, and the strings of HTML that a script puts into the page.

import { type Marker, visit } from "./tags";

interface Span {
  start: number;
  end: number;
}

interface ScriptNode extends Span {
  type: string;
  left?: { property?: { name?: string } };
  callee?: { property?: { name?: string } };
  expressions?: Span[];
}

/** A comment, an element whose content is only text, or an opening tag with its attributes. */
const TOKEN =
  /<!--[^]*?-->|<(script|style|textarea|title)\b[^]*?<\/\1|<([a-z][\w-]*)(?:"[^"]*"|'[^']*'|[^"'>])*>/gi;

export function setsHtml(code: string): boolean {
  return /(inner|outer|insertAdjacent)HTML/.test(code);
}

/** `html` stands for the file's text from `offset` on. */
export function markHtml(marker: Marker, html = marker.code, offset = 0): void {
  for (const { 1: textTag, 2: tag, index } of html.matchAll(TOKEN)) {
    marker.markTag(offset + index, tag ?? textTag ?? "");
  }
}

/** Only a template string that goes straight into the page, since code may compare or parse any other. */
export function markHtmlStrings(marker: Marker, tree: unknown): void {
  const setters: Span[] = [];
  visit<ScriptNode>(tree, (node) => {
    const isInSetter = ({ start, end }: Span): boolean => start < node.start && node.end <= end;
    if (setsHtml((node.left ?? node.callee)?.property?.name ?? "")) setters.push(node);
    else if (node.type === "TemplateLiteral" && setters.some(isInSetter))
      markHtml(marker, withoutExpressions(marker.code, node), node.start);
  });
}

/** A template string's text, with spaces in place of its expressions. */
function withoutExpressions(code: string, { start, end, expressions = [] }: ScriptNode): string {
  let text = "";
  for (const expression of expressions) {
    text += code.slice(start + text.length, expression.start) + " ".repeat(expression.end - expression.start);
  }
  return text + code.slice(start + text.length, end);
}
