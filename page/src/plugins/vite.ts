// Becomes `redline.dev.mjs` in an app that Vite serves.

import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin, PluginOption } from "vite";
import { emptyReadsPlugin } from "./empty-reads";
import { markHtml } from "./marks/html";
import { markModule } from "./marks/module";
import { Marker } from "./marks/tags";
import { repeatMissedSaves } from "./missed-saves";
import { retryOutdatedUpdates } from "./outdated-updates";
import { findOverlay } from "./packages";
import { pageScript } from "./page-script";
import { forward } from "./proxy";
import { FRAMEWORK } from "./settings";

interface Config {
  plugins?: PluginOption[];
  vite?: Config;
}

type ConfigExport = Config | Promise<Config> | ((...context: unknown[]) => Config | Promise<Config>);

const PAGE_MODULE = "/@redline";
const OVERLAY = "made-refine";
/** Their JSX makes no React elements. */
const OTHER_JSX = /solid|qwik|preact|vue.*jsx/;

/** Adds the plugin to a config, which stays an object, a promise or a function. */
export function addRedline(config: ConfigExport): unknown {
  if (typeof config === "function") return (...context: unknown[]) => addRedline(config(...context));
  if (config instanceof Promise) return config.then(addRedline);
  // The very same object, because the file may go on to change it.
  const own = Object.isFrozen(config) ? { ...config } : config;
  const vite = FRAMEWORK === "Vite" ? own : (own.vite ??= {});
  vite.plugins = [...plugins(), ...(vite.plugins ?? [])];
  return own;
}

function plugins(): Plugin[] {
  const folder = dirname(fileURLToPath(import.meta.url));
  // Vitest serves too, and the marks would change its snapshots.
  const apply: Plugin["apply"] = (_config, { command, isPreview }) =>
    command === "serve" && !isPreview && !process.env.VITEST;
  const all = [emptyReadsPlugin(), marksPlugin(folder), pagePlugin(folder)];
  return all.map((plugin) => ({ ...plugin, enforce: "pre", apply }));
}

/** It comes before the app's own plugins, so that it sees each file as it is saved. */
function marksPlugin(folder: string): Plugin {
  let isReact = true;
  return {
    name: "redline:marks",
    configResolved(config) {
      isReact = !config.plugins.some(({ name }) => OTHER_JSX.test(name));
    },
    transform: {
      order: "pre",
      async handler(code, id) {
        const marked = await markModule(code, id, { folder, isReact, vite: this });
        return marked && marked !== code ? { code: marked, map: null } : null;
      },
    },
    transformIndexHtml: {
      order: "pre",
      handler(html, { filename }) {
        // A server of the app's own may pass any HTML through Vite.
        if (!existsSync(filename) || !filename.endsWith(".html")) return html;
        if (readFileSync(filename, "utf8") !== html) return html;
        const marker = new Marker(html, filename);
        markHtml(marker);
        return marker.result();
      },
    },
  };
}

function pagePlugin(folder: string): Plugin {
  let base = "/";
  const hasOverlay = findOverlay(folder) !== undefined;
  return {
    name: "redline",
    // Vite would otherwise find them late, and reload the page.
    config: () => (hasOverlay ? { optimizeDeps: { include: [OVERLAY, "react", "react-dom/client"] } } : {}),
    configResolved(config) {
      base = config.base;
    },
    configureServer(server) {
      server.middlewares.use((request, response, next) => forward(request, response) || next());
      repeatMissedSaves(server);
      retryOutdatedUpdates(server);
    },
    resolveId: (id) => (id === PAGE_MODULE ? id : null),
    load: (id) => (id === PAGE_MODULE ? pageScript(folder, hasOverlay ? OVERLAY : undefined) : null),
    // Last to be put first, so that it runs before React Refresh.
    transformIndexHtml: {
      order: "post",
      handler: () => [{ tag: "script", attrs: { type: "module", src: base + PAGE_MODULE.slice(1) } }],
    },
    // A framework that renders on the server has no index.html, but each of its pages loads Vite's client.
    transform(code, id) {
      if (!/\/dist\/client\/client\.mjs(\?|$)/.test(id) || !id.includes("vite")) return null;
      return { code: `${code}\nimport "${PAGE_MODULE}";`, map: null };
    },
  };
}
