// Vite 7 and earlier have no parser for TSX. Their compiler, esbuild, turns each element into a call, and its
// source map leads back from there.

import { SourceMap, type SourceMapping } from "node:module";
import type { JsxElement } from "./jsx";
import { visit } from "./tags";

export interface Esbuild {
  transform(code: string, options: object): Promise<{ code: string; map: string }>;
}

interface CallNode {
  type: string;
  start: number;
  end: number;
  callee?: { name?: string };
}

const FACTORY = "__element";

export async function compiledElements(
  code: string,
  esbuild: Esbuild,
  parse: (code: string) => unknown,
): Promise<JsxElement[]> {
  // A file's own pragma would name another factory.
  const options = { loader: "tsx", jsxFactory: FACTORY, sourcemap: true, target: "es2022" };
  const compiled = await esbuild.transform(code.replaceAll("@jsx", "@---"), options);
  const map = new SourceMap(JSON.parse(compiled.map));
  const [lineStarts, compiledStarts] = [startsOfLines(code), startsOfLines(compiled.code)];
  const original = (offset: number): number => {
    const line = compiledStarts.filter((start) => start <= offset).length - 1;
    const entry = map.findEntry(line, offset - (compiledStarts[line] ?? 0)) as SourceMapping;
    return (lineStarts[entry.originalLine] ?? 0) + entry.originalColumn;
  };

  const elements: JsxElement[] = [];
  visit<CallNode>(parse(compiled.code), (call, parent) => {
    if (call.callee?.name !== FACTORY) return;
    // The call's last parenthesis stands for the closing tag.
    const [start, end] = [original(call.start), code.indexOf(">", original(call.end - 1)) + 1];
    const name = /^<([\w$.:-]+)/.exec(code.slice(start, end))?.[1];
    // JSX text cannot hold a brace, so one that follows ends an expression.
    const isChild = parent?.callee?.name === FACTORY && !/^[^<{}]*\}/.test(code.slice(end));
    if (name) elements.push({ start, end, tag: name.includes(".") ? "" : name, isChild });
  });
  return elements;
}

function startsOfLines(text: string): number[] {
  return [
    0,
    ...[...text.matchAll(/\r\n|[\r\n\u2028\u2029]/g)].map(({ 0: end, index }) => index + end.length),
  ];
}
