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

"use strict";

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

// src/plugins/next.ts
function load(code) {
  const { append } = this.getOptions();
  if (append) return `${code}
${append}`;
  const options = { sourceType: "module", plugins: ["jsx", "typescript", "decorators"] };
  return markSources(
    code,
    this.resourcePath,
    (source) => require("next/dist/compiled/babel/parser").parse(source, options)
  );
}
async function addRedline(exported, phase, context) {
  const config = await (typeof exported === "function" ? exported(phase, context) : exported);
  if (phase !== "phase-development-server") return config;
  const connect = { loader: __filename, options: { append: pageScript(__dirname) } };
  const mark = { loader: __filename, options: {} };
  return process.env.TURBOPACK ? withTurbopack(config, connect, mark) : withWebpack(config, connect, mark);
}
function withTurbopack(config, connect, mark) {
  const [major, minor] = require("next/package.json").version.split(".").map(Number);
  const isExperimental = major < 15 || major === 15 && minor < 3;
  const settings = isExperimental ? config.experimental?.turbo : config.turbopack;
  const rules = {
    "**/made-refine/dist/index.{js,mjs}": { loaders: [connect] },
    "*.{js,jsx,tsx}": major < 16 ? { foreign: false, default: { loaders: [mark] } } : { condition: { not: "foreign" }, loaders: [mark] },
    ...settings?.rules
  };
  const turbo = { ...settings, rules };
  if (isExperimental) return { ...config, experimental: { ...config.experimental, turbo } };
  return { ...config, turbopack: turbo };
}
function withWebpack(config, connect, mark) {
  const webpack = (bundle, context) => {
    bundle.module.rules.push(
      { test: /\/made-refine\/dist\/index\.m?js$/, enforce: "pre", use: connect },
      { test: /\.(js|jsx|tsx)$/, exclude: /node_modules/, enforce: "pre", use: mark }
    );
    return config.webpack ? config.webpack(bundle, context) : bundle;
  };
  return { ...config, webpack };
}
module.exports = load;
module.exports.addRedline = addRedline;
