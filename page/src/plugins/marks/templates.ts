// Marks Vue, Svelte and Astro files, where each framework's own compiler says that a tag stands.

import { type Marker, visit } from "./tags";

/** Loads one of the app's packages. `through` names the package that depends on it. */
export type Load = <Module>(name: string, through?: string) => Promise<Module>;

interface VueNode {
  type: number;
  tag: string;
  tagType?: number;
  loc: { start: { offset: number } };
}

interface NamedNode {
  type: string;
  name: string;
  start: number;
  openingElement?: { name: { name: string } };
  position?: { start: { offset: number } };
}

interface Parser<Tree = unknown> {
  parse(code: string, options?: object): Tree;
}

const [VUE_ELEMENT, VUE_COMPONENT] = [0, 1];

export async function markVue(marker: Marker, load: Load): Promise<void> {
  const compiler = await load<Parser<{ descriptor: { template?: { ast?: object } } }>>("vue/compiler-sfc");
  const isVapor = /<(script|template)[^>]*\svapor\b/.test(marker.code);
  visit<VueNode>(compiler.parse(marker.code).descriptor.template?.ast, ({ tag, tagType, loc }) => {
    if (tagType === VUE_ELEMENT) marker.markTag(loc.start.offset, tag);
    // Vue keeps `ref_key` from the component and from the page, and uses it only in a production build.
    if (tagType === VUE_COMPONENT && !isVapor) marker.addAttribute(loc.start.offset, tag, "ref_key");
  });
}

export async function markSvelte(marker: Marker, load: Load): Promise<void> {
  const compiler = await load<Parser>("svelte/compiler");
  // They may be in a language that only a preprocessor reads.
  const markup = marker.code.replace(
    /(<(script|style)\b(?:"[^"]*"|[^">])*>)([^]*?)(?=<\/\2)/g,
    (_whole, opening: string, _tag, body: string) => opening + " ".repeat(body.length),
  );
  // The compiler counts from after a byte order mark.
  const shift = markup.startsWith("\ufeff") ? 1 : 0;
  visit<NamedNode>(compiler.parse(markup.slice(shift)), ({ type, name, start }) => {
    if (type === "Element" || type === "RegularElement") marker.markTag(start + shift, name);
  });
}

export async function markAstro(marker: Marker, load: Load): Promise<void> {
  // Astro 7 has a new compiler.
  const compiler = await load<Parser>("@astrojs/compiler-rs", "astro").catch(() =>
    load<Parser>("@astrojs/compiler", "astro"),
  );
  const bytes = Buffer.from(marker.code);
  visit<NamedNode>(await compiler.parse(marker.code, { position: true }), (node) => {
    if (node.openingElement) marker.markTag(node.start, node.openingElement.name.name);
    if (node.type !== "element" || !node.position) return;
    // The older one counts bytes, to the tag or to its name.
    const offset = bytes.subarray(0, node.position.start.offset).toString().length;
    marker.markTag(marker.code.lastIndexOf("<", offset), node.name);
  });
}
