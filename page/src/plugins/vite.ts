// Becomes `redline.dev.mjs` in a Vite app.

import type { Plugin, UserConfigExport } from "vite";
import { markSources } from "./marks";
import { pageScript } from "./page-script";

const PAGE_MODULE = "/@redline";

/** Adds the plugin to a Vite config, which stays an object, a promise or a function. */
export function withRedline(config: UserConfigExport): unknown {
  if (typeof config === "function") return (mode: Parameters<typeof config>[0]) => withRedline(config(mode));
  if (config instanceof Promise) return config.then(withRedline);
  return { ...config, plugins: [redline(), ...(config.plugins ?? [])] };
}

function redline(): Plugin {
  const folder = decodeURIComponent(new URL(".", import.meta.url).pathname);
  let base = "/";
  return {
    name: "redline",
    enforce: "pre",
    // Vitest serves too, and the marks would change its snapshots.
    apply: (_config, { command }) => command === "serve" && !process.env.VITEST,
    configResolved(config) {
      base = config.base;
    },
    resolveId: (id) => (id === PAGE_MODULE ? id : null),
    load: (id) => (id === PAGE_MODULE ? pageScript(folder) : null),
    // Last to be put first, so that it runs before React Refresh.
    transformIndexHtml: {
      order: "post",
      handler: () => [{ tag: "script", attrs: { type: "module", src: base + PAGE_MODULE.slice(1) } }],
    },
    transform(code, id) {
      if (!/\.[jt]sx$/.test(id) || id.includes("/node_modules/")) return null;
      const marked = markSources(code, id, (source) => this.parse(source, { lang: "tsx" }));
      // A framework that renders on the server has no index.html.
      const page = code.includes("made-refine") ? `\nimport "${PAGE_MODULE}";` : "";
      return { code: marked + page, map: null };
    },
  };
}
