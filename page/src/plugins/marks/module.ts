// Marks whatever file Vite is about to compile.

import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { loadPackage } from "../packages";
import { compiledElements, type Esbuild } from "./esbuild";
import { markHtmlStrings, setsHtml } from "./html";
import { jsxElements, markJsx, mayHaveJsx } from "./jsx";
import { MARK, Marker } from "./tags";
import { type Load, markAstro, markSvelte, markVue } from "./templates";

export interface ViteApp {
  folder: string;
  /** Its JSX makes React's elements. */
  isReact: boolean;
  /** A plugin's context. */
  vite: { parse(code: string, options?: object): unknown; meta: { rolldownVersion?: string } };
}

/** None for a module that is left as it is. */
export async function markModule(code: string, id: string, app: ViteApp): Promise<string | undefined> {
  const [file = ""] = id.split("?");
  const kind = /\.(vue|svelte|astro|m?[jt]sx?)$/i.exec(file)?.[1]?.toLowerCase();
  if (!kind || file.includes("/node_modules/") || code.includes(`${MARK}=`)) return undefined;
  const marker = new Marker(code, file);
  const load: Load = (name, through) => loadPackage(name, [dirname(file), app.folder], through);
  try {
    // A query may ask for a part of the file, or for its text as a string.
    if (!code.includes("<") || readFileSync(file, "utf8") !== code) return undefined;
    if (kind === "vue") await markVue(marker, load);
    else if (kind === "svelte") await markSvelte(marker, load);
    else if (kind === "astro") await markAstro(marker, load);
    else await markScript(marker, kind.endsWith("ts"), app, load);
    return marker.result();
  } catch {
    // The compiler reports a syntax error better.
    return undefined;
  }
}

async function markScript(
  marker: Marker,
  isTs: boolean,
  { vite, isReact }: ViteApp,
  load: Load,
): Promise<void> {
  const { code } = marker;
  const hasJsx = !isTs && mayHaveJsx(code);
  if (!hasJsx && !setsHtml(code)) return;
  if (vite.meta.rolldownVersion) {
    const tree = vite.parse(code, { lang: isTs ? "ts" : "tsx" });
    markHtmlStrings(marker, tree);
    return markJsx(marker, jsxElements(tree), isReact);
  }
  const esbuild = await load<Esbuild>("esbuild", "vite");
  const elements = hasJsx ? await compiledElements(code, esbuild, (text) => vite.parse(text)) : [];
  if (elements.length === 0) return markHtmlStrings(marker, vite.parse(code));
  markJsx(marker, elements, isReact);
  // A source map is less sure than a parser, and marks must never break a file.
  await esbuild.transform(marker.result(), { loader: "tsx" });
}
