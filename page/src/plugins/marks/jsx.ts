// Marks JSX: an HTML element by an attribute, and a React component's use by a note beside it.

import { type Marker, visit } from "./tags";

export interface JsxElement {
  start: number;
  end: number;
  /** Empty for a name with a dot. */
  tag: string;
  /** It stands right inside another element, where code needs braces. */
  isChild: boolean;
}

interface JsxNode {
  type: string;
  start: number;
  end: number;
  openingElement?: { name: { name?: unknown } };
}

const NOTE_USE = "__redlineUse";
// A prop would reach components that throw on one they do not know.
const NOTE_USE_CODE = `
function ${NOTE_USE}(element, place) {
  if (typeof window === "object" && element?.props) (globalThis.__REDLINE_USES__ ??= new WeakMap()).set(element.props, place);
  return element;
}`;
/** Such a macro reads the JSX as it is written, and makes a translation's key of it. */
const USES_MACRO = /["'][^"'\n]*\bmacro["']|["']fbte?e?["']/;

export function mayHaveJsx(code: string): boolean {
  return /<\/|\/>/.test(code);
}

/** `tree` is in ESTree's or Babel's form. */
export function jsxElements(tree: unknown): JsxElement[] {
  const elements: JsxElement[] = [];
  visit<JsxNode>(tree, ({ type, start, end, openingElement }, parent) => {
    if (type !== "JSXElement" || parent?.type === "JSXAttribute") return;
    const tag = openingElement?.name.name;
    const isChild = parent?.type === "JSXElement" || parent?.type === "JSXFragment";
    elements.push({ start, end, tag: typeof tag === "string" ? tag : "", isChild });
  });
  return elements;
}

export function markJsx(marker: Marker, elements: JsxElement[], isReact: boolean): void {
  for (const { start, tag } of elements) marker.markTag(start, tag);
  if (!isReact || USES_MACRO.test(marker.code)) return;
  const components = elements.filter(({ tag }) => !/^[a-z]/.test(tag));
  // Where one element ends and the next begins, the end must come first.
  for (const { start, end, isChild } of components) {
    marker.insert(end, `, ${JSON.stringify(marker.placeOf(start))})${isChild ? "}" : ""}`);
  }
  for (const { start, isChild } of components) marker.insert(start, `${isChild ? "{" : " "}${NOTE_USE}(`);
  if (components.length > 0) marker.insert(marker.code.length, NOTE_USE_CODE);
}
