const CONNECT_SCRIPT = String.raw`"use strict";
(() => {
  // src/error-log.ts
  var MAX_ERRORS = 100;
  var MAX_CHARS = 500;
  function logErrors(target) {
    const errors = [];
    const add = (text, isThrown) => {
      const short = text.slice(0, MAX_CHARS);
      const earlier = errors.findIndex((error) => error.text === short);
      if (earlier >= 0) errors.splice(earlier, 1);
      if (errors.length < MAX_ERRORS) errors.push({ text: short, isThrown, at: Date.now() });
    };
    target.addEventListener("error", (event) => {
      if (event.message) add(event.message, true);
    });
    target.addEventListener("unhandledrejection", ({ reason }) => {
      const message = typeof reason === "string" ? reason : reason?.message;
      if (typeof message === "string") add("Unhandled rejection: " + message, false);
    });
    return errors;
  }

  // src/storage.ts
  function recall(area, key) {
    try {
      return window[area].getItem("redline-" + key);
    } catch {
      return null;
    }
  }
  function keep(area, key, value) {
    try {
      if (value) window[area].setItem("redline-" + key, value);
      else window[area].removeItem("redline-" + key);
    } catch {
    }
  }

  // src/overlay-config.ts
  function overlayConfig() {
    window.__MADE_REFINE_CONFIG__ ??= {};
    window.__MADE_REFINE_CONFIG__.mcp ??= {};
    const config2 = window.__MADE_REFINE_CONFIG__.mcp;
    config2.workspaceId ??= tabId();
    return config2;
  }
  function randomId() {
    return Math.random().toString(36).slice(2);
  }
  function tabId() {
    const stored = recall("sessionStorage", "tab");
    if (window !== top && stored) return stored;
    const isCopy = recall("sessionStorage", "tab-in-use") && !("wasDiscarded" in document && document.wasDiscarded);
    const id = stored && !isCopy ? stored : randomId();
    keep("sessionStorage", "tab", id);
    if (window === top) {
      keep("sessionStorage", "tab-in-use", "yes");
      addEventListener("pageshow", () => keep("sessionStorage", "tab-in-use", "yes"));
      addEventListener("pagehide", () => keep("sessionStorage", "tab-in-use", ""));
    }
    return id;
  }

  // src/plugins/connect.ts
  var config = Object.assign(overlayConfig(), REDLINE_CONFIG);
  window.__REDLINE_ERRORS__ ??= logErrors(window);
  var hook = window.__REACT_DEVTOOLS_GLOBAL_HOOK__;
  if (hook) hook.renderers ??= /* @__PURE__ */ new Map();
  var LONGEST_RETRY_MS = 3e4;
  var retryMs = 1e3;
  var retryTimer = 0;
  function loadClient() {
    clearTimeout(retryTimer);
    if (window.__REDLINE__) return removeEventListener("focus", loadClient);
    const script = document.createElement("script");
    script.src = config.bootstrapUrl + "/v1/client.js";
    script.onerror = () => {
      clearTimeout(retryTimer);
      if (!document.hidden) retryTimer = window.setTimeout(loadClient, retryMs);
      retryMs = Math.min(retryMs * 1.5, LONGEST_RETRY_MS);
    };
    document.head.appendChild(script).remove();
  }
  addEventListener("focus", loadClient);
  loadClient();
})();`;


// src/plugins/marks.ts
var MARK = "data-direct-edit-source";
var MARKED_TAGS = /^(a|abbr|address|article|aside|b|blockquote|body|button|canvas|caption|cite|code|d[dlt]|details|dialog|div|em|fieldset|figcaption|figure|footer|form|h[1-6r]|header|i|iframe|img|input|kbd|label|legend|li|main|mark|menu|nav|[ou]l|p|picture|pre|progress|section|select|small|span|strong|su[bp]|summary|svg|t[dhr]|table|tbody|textarea|tfoot|thead|time|video)$/;
function markSources(code, file, parse) {
  if (!/<[a-z]/.test(code) || code.includes(MARK)) return code;
  const tags = [];
  try {
    collectTags(parse(code), tags);
  } catch {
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
function collectTags(value, tags) {
  const node = value;
  if (node?.type === "JSXOpeningElement" && node.name && MARKED_TAGS.test(node.name.name ?? ""))
    tags.push(node.name);
  if (!node?.type && !Array.isArray(node)) return;
  for (const child of Object.values(node)) collectTags(child, tags);
}

// src/plugins/page-script.ts
var PORT = Number(process.env.REDLINE_PORT) || 4774;
function pageScript(folder) {
  const config = { bootstrapUrl: `http://127.0.0.1:${PORT}`, projectFingerprint: { path: folder } };
  return `if (typeof window !== "undefined") {
const REDLINE_CONFIG = ${JSON.stringify(config)};
${CONNECT_SCRIPT}
}`;
}

// src/plugins/vite.ts
var PAGE_MODULE = "/@redline";
function withRedline(config) {
  if (typeof config === "function") return (mode) => withRedline(config(mode));
  if (config instanceof Promise) return config.then(withRedline);
  return { ...config, plugins: [redline(), ...config.plugins ?? []] };
}
function redline() {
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
    resolveId: (id) => id === PAGE_MODULE ? id : null,
    load: (id) => id === PAGE_MODULE ? pageScript(folder) : null,
    // Last to be put first, so that it runs before React Refresh.
    transformIndexHtml: {
      order: "post",
      handler: () => [{ tag: "script", attrs: { type: "module", src: base + PAGE_MODULE.slice(1) } }]
    },
    transform(code, id) {
      if (!/\.[jt]sx$/.test(id) || id.includes("/node_modules/")) return null;
      const marked = markSources(code, id, (source) => this.parse(source, { lang: "tsx" }));
      const page = code.includes("made-refine") ? `
import "${PAGE_MODULE}";` : "";
      return { code: marked + page, map: null };
    }
  };
}
export {
  withRedline
};
