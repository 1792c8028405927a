const MARK = "data-direct-edit-source";
// Only these, because other renderers, such as React Three Fiber, read a dashed prop as a path.
const MARKED_TAGS =
  /^(a|abbr|address|article|aside|b|blockquote|body|button|canvas|caption|cite|code|d[dlt]|details|dialog|div|em|fieldset|figcaption|figure|footer|form|h[1-6r]|header|i|iframe|img|input|kbd|label|legend|li|main|mark|menu|nav|[ou]l|p|picture|pre|progress|section|select|small|span|strong|su[bp]|summary|svg|t[dhr]|table|tbody|textarea|tfoot|thead|time|video)$/;

interface TagName {
  name?: string;
  start: number;
  end: number;
}

interface SyntaxNode {
  type?: string;
  name?: TagName;
}

/** Gives each HTML element its file and line, in the attribute that the overlay reads. No line moves. */
export function markSources(code: string, file: string, parse: (code: string) => unknown): string {
  if (!/<[a-z]/.test(code) || code.includes(MARK)) return code;
  const tags: TagName[] = [];
  try {
    collectTags(parse(code), tags);
  } catch {
    // The compiler reports a syntax error better.
    return code;
  }
  let [marked, done, line] = ["", 0, 1];
  for (const { start, end } of tags.sort((one, other) => one.start - other.start)) {
    const passed = code.slice(done, end);
    line += passed.split("\n").length - 1;
    const column = start - 1 - code.lastIndexOf("\n", start);
    marked += `${passed} ${MARK}={${JSON.stringify(`${file}:${line}:${column}`)}}`;
    done = end;
  }
  return marked + code.slice(done);
}

function collectTags(value: unknown, tags: TagName[]): void {
  const node = value as SyntaxNode | null | undefined;
  if (node?.type === "JSXOpeningElement" && node.name && MARKED_TAGS.test(node.name.name ?? ""))
    tags.push(node.name);
  if (!node?.type && !Array.isArray(node)) return;
  for (const child of Object.values(node)) collectTags(child, tags);
}
