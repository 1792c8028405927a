// prettier-ignore
{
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

  // src/load-script.ts
  var loading = /* @__PURE__ */ new Set();
  function loadScript(src, nonce = "") {
    const script = Object.assign(document.createElement("script"), { src, nonce });
    loading.add(script);
    return new Promise((resolve) => {
      const end = (hasLoaded) => {
        loading.delete(script);
        resolve(hasLoaded);
      };
      script.onload = () => end(true);
      script.onerror = () => end(false);
      document.head.appendChild(script).remove();
    });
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
    const stored = recall("sessionStorage", "\u0074ab");
    if (window !== top && stored) return stored;
    const isCopy = recall("sessionStorage", "tab-in-use") && !("wasDiscarded" in document && document.wasDiscarded);
    const id = stored && !isCopy ? stored : randomId();
    keep("sessionStorage", "\u0074ab", id);
    if (window === top) {
      keep("sessionStorage", "tab-in-use", "yes");
      addEventListener("pageshow", () => keep("sessionStorage", "tab-in-use", "yes"));
      addEventListener("pagehide", () => keep("sessionStorage", "tab-in-use", ""));
    }
    return id;
  }

  // src/proxy-path.ts
  var PROXY_PATH = "/__redline";

  // src/globals.ts
  var FRAME_NAME = "redline-check";

  // src/overlay-host.ts
  var OVERLAY_HOST = "[data-direct-edit-host]";

  // src/started.ts
  function hasReactDrawn(\u0063ontainer) {
    const root = Object.entries(\u0063ontainer).find(([key]) => key.startsWith("__reactContainer$"))?.[1];
    return root ? root.stateNode.current.child !== null : void 0;
  }
  function hasVueDrawn(\u0063ontainer) {
    const app = \u0063ontainer.__vue_app__;
    return app !== void 0 && !app.$nuxt?.isHydrating;
  }
  function awaitsHydration() {
    const nuxt = document.getElementById("__nuxt");
    if (nuxt) return !hasVueDrawn(nuxt);
    const isExpected = ["__next_f", "__remixContext", "__reactRouterContext"].some((name) => name in window);
    return !(hasReactDrawn(document) ?? !isExpected);
  }

  // src/plugins/mount.ts
  var TICK_MS = 100;
  var MAX_TICKS = 100;
  async function mountOverlay(load) {
    if (window.name === FRAME_NAME || window.__REDLINE_OVERLAY__) return;
    window.__REDLINE_OVERLAY__ = {};
    for (let tick = 0; tick === 0 || tick < MAX_TICKS && isStarting(); tick++) {
      await new Promise((resolve) => setTimeout(resolve, TICK_MS));
    }
    const countHosts = () => document.querySelectorAll(OVERLAY_HOST).length;
    if (countHosts() > 0) return;
    keepFastRefresh();
    const [react, dom, { DirectEdit }] = await load();
    if (countHosts() > 0) return;
    const \u0063ontainer = document.createElement("div");
    const root = (dom.default ?? dom).createRoot(\u0063ontainer);
    root.render((react.default ?? react).createElement(DirectEdit));
    window.__REDLINE_OVERLAY__ = { root: \u0063ontainer };
    const observer = new MutationObserver(() => {
      if (countHosts() < 2) return;
      observer.disconnect();
      root.unmount();
      window.__REDLINE_OVERLAY__ = {};
    });
    observer.observe(document.documentElement, { childList: true });
  }
  function keepFastRefresh() {
    const renderers = /* @__PURE__ */ new Map();
    const nothing = () => {
    };
    const hook2 = {
      renderers,
      supportsFiber: true,
      inject: (renderer) => renderers.set(renderers.size + 1, renderer).size,
      onCommitFiberRoot: nothing,
      onCommitFiberUnmount: nothing
    };
    window.__REACT_DEVTOOLS_GLOBAL_HOOK__ ??= hook2;
  }
  function isStarting() {
    const [load] = performance.getEntriesByType("navigation");
    return load?.domContentLoadedEventStart === 0 || awaitsHydration();
  }

  // src/plugins/connect.ts
  var config = Object.assign(overlayConfig(), REDLINE_CONFIG);
  window.__REDLINE_ERRORS__ ??= logErrors(window);
  var hook = window.__REACT_DEVTOOLS_GLOBAL_HOOK__;
  if (hook) hook.renderers ??= /* @__PURE__ */ new Map();
  var needsProxy = location.protocol === "https:" && navigator.vendor.startsWith("Apple");
  if (needsProxy) config.bootstrapUrl = location.origin + PROXY_PATH;
  var LONGEST_RETRY_MS = 3e4;
  var FIRST_RETRY_MS = 1e3;
  var retryMs = FIRST_RETRY_MS;
  var retryTimer = 0;
  async function loadClient() {
    clearTimeout(retryTimer);
    if (window.__REDLINE__) return removeEventListener("focus", loadClient);
    if (await loadScript(config.bootstrapUrl + "/v1/client.js")) return;
    if (needsProxy && retryMs === FIRST_RETRY_MS) void explainProxy();
    clearTimeout(retryTimer);
    if (!document.hidden) retryTimer = window.setTimeout(loadClient, retryMs);
    retryMs = Math.min(retryMs * 1.5, LONGEST_RETRY_MS);
  }
  async function explainProxy() {
    const answer = await fetch(config.bootstrapUrl + "/v1/health").catch(() => void 0);
    if (answer?.\u0073tatus === 502) return console.warn("Redline is not running, so this page cannot send edits.");
    console.warn(
      "This page cannot reach Redline. Safari lets no https page call http://127.0.0.1, and the dev server passes such calls on only if it serves https itself, at localhost. Open the app over http, or in Chrome or Firefox."
    );
  }
  addEventListener("focus", loadClient);
  void loadClient();
  if (REDLINE_OVERLAY) {
    mountOverlay(REDLINE_OVERLAY).catch((error) => console.warn("Redline could not load the overlay.", error));
  }
})();`;

"use strict";

// src/plugins/next.ts
var import_node_diagnostics_channel = require("node:diagnostics_channel");
var import_node_fs = require("node:fs");
var import_node_path2 = require("node:path");

// src/plugins/marks/tags.ts
var MARK = "data-direct-edit-source";
var MARKED_TAGS = /^(a|abbr|address|article|aside|b|blockquote|body|button|canvas|caption|cite|code|d[dlt]|details|dialog|div|em|fieldset|figcaption|figure|footer|form|h[1-6r]|header|i|iframe|img|input|kbd|label|legend|li|main|mark|menu|nav|[ou]l|p|picture|pre|progress|section|select|small|span|strong|su[bp]|summary|svg|t[dhr]|table|tbody|textarea|tfoot|thead|time|video)$/;
var Marker = class {
  constructor(code, file) {
    this.code = code;
    this.file = file;
  }
  code;
  file;
  #insertions = [];
  /** `file:line:column`. */
  placeOf(offset) {
    const lines = this.code.slice(0, offset).split("\n");
    const before = lines[lines.length - 1] ?? "";
    return `${this.file}:${lines.length}:${before.replace(/^\ufeff/, "").length + 1}`;
  }
  insert(offset, text) {
    this.#insertions.push([offset, text]);
  }
  /** `start` is the offset of the tag's `<`. */
  markTag(start, tag) {
    if (MARKED_TAGS.test(tag)) this.addAttribute(start, tag, MARK);
  }
  addAttribute(start, tag, attribute) {
    if (!this.code.startsWith(`<${tag}`, start)) return;
    const place = this.placeOf(start).replace(/[&"'`$\\{}<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    this.insert(start + 1 + tag.length, ` ${attribute}="${place}"`);
  }
  result() {
    let [marked, done] = ["", 0];
    for (const [offset, text] of this.#insertions.sort((one, other) => one[0] - other[0])) {
      marked += this.code.slice(done, offset) + text;
      done = offset;
    }
    return marked + this.code.slice(done);
  }
};
function visit(tree, onNode) {
  const seen = /* @__PURE__ */ new Set();
  const enter = (value, parent) => {
    if (!value || typeof value !== "object" || seen.has(value)) return;
    seen.add(value);
    const node = "type" in value ? value : void 0;
    if (node) onNode(node, parent);
    for (const child of Object.values(value)) enter(child, node ?? parent);
  };
  enter(tree);
}

// src/plugins/marks/jsx.ts
var NOTE_USE = "__redlineUse";
var NOTE_USE_CODE = `
function ${NOTE_USE}(element, place) {
  if (typeof window === "object" && element?.props) (globalThis.__REDLINE_USES__ ??= new WeakMap()).set(element.props, place);
  return element;
}`;
var USES_MACRO = /["'][^"'\n]*\bmacro["']|["']fbte?e?["']/;
function mayHaveJsx(code) {
  return /<\/|\/>/.test(code);
}
function jsxElements(tree) {
  const elements = [];
  visit(tree, ({ type, start, end, openingElement }, parent) => {
    if (type !== "JSXElement" || parent?.type === "JSXAttribute") return;
    const tag = openingElement?.name.name;
    const isChild = parent?.type === "JSXElement" || parent?.type === "JSXFragment";
    elements.push({ start, end, tag: typeof tag === "string" ? tag : "", isChild });
  });
  return elements;
}
function markJsx(marker, elements, isReact) {
  for (const { start, tag } of elements) marker.markTag(start, tag);
  if (!isReact || USES_MACRO.test(marker.code)) return;
  const components = elements.filter(({ tag }) => !/^[a-z]/.test(tag));
  for (const { start, end, isChild } of components) {
    marker.insert(end, `, ${JSON.stringify(marker.placeOf(start))})${isChild ? "}" : ""}`);
  }
  for (const { start, isChild } of components) marker.insert(start, `${isChild ? "{" : " "}${NOTE_USE}(`);
  if (components.length > 0) marker.insert(marker.code.length, NOTE_USE_CODE);
}

// src/plugins/packages.ts
var import_node_module = require("node:module");
var import_node_path = require("node:path");
var OVERLAY_NEEDS = ["react", "react-dom/client", "made-refine"];
function findPackage(name, folders) {
  return (0, import_node_module.createRequire)((0, import_node_path.resolve)(folders[0] ?? "", "package.json")).resolve(name, { paths: folders });
}
function findOverlay(folder) {
  try {
    return OVERLAY_NEEDS.map((name) => findPackage(name, [folder])).pop();
  } catch {
    return void 0;
  }
}

// src/plugins/settings.ts
var PORT = Number(process.env.REDLINE_PORT) || 4774;

// src/plugins/page-script.ts
function pageScript(folder, overlay) {
  const config = { bootstrapUrl: `http://127.0.0.1:${PORT}`, projectFingerprint: { path: folder } };
  const imports = ["react", "react-dom/client", overlay].map((name) => `import(${JSON.stringify(name)})`);
  return `if (typeof window !== "undefined") {
const REDLINE_CONFIG = ${JSON.stringify(config)};
const REDLINE_OVERLAY = ${overlay ? `() => Promise.all([${imports.join(", ")}])` : "undefined"};
${CONNECT_SCRIPT}
}`;
}

// src/plugins/proxy.ts
var import_node_http = require("node:http");

// src/proxy-path.ts
var PROXY_PATH = "/__redline";

// src/plugins/proxy.ts
var HEADERS = [
  "authorization",
  "content-length",
  "content-type",
  "origin",
  "user-agent",
  "x-idempotency-key"
];
function forward(request, response) {
  const { url = "", method, headers } = request;
  if (!url.startsWith(`${PROXY_PATH}/v1/`)) return false;
  const socket = request.socket;
  const isRelayed = headers.forwarded ?? headers["x-forwarded-for"];
  if (!socket.encrypted || isRelayed || !/^(::1$|(::ffff:)?127\.)/.test(socket.remoteAddress ?? "")) {
    response.writeHead(403).end("Only a browser on this machine reaches Redline here, over https.");
    return true;
  }
  const passed = {
    ...Object.fromEntries(Object.entries(headers).filter(([name]) => HEADERS.includes(name))),
    host: String(headers[":authority"] ?? headers.host),
    // Redline then checks which user the browser runs as, as it does for a direct call.
    "x-redline-proxy": [socket.remoteAddress, socket.remotePort, socket.localAddress, socket.localPort].join(
      " "
    )
  };
  const path = url.slice(PROXY_PATH.length);
  const onward = (0, import_node_http.request)(
    { host: "127.0.0.1", port: PORT, agent: false, method, path, headers: passed },
    (answer) => {
      const type = answer.headers["content-type"] ?? "text/plain";
      response.writeHead(answer.statusCode ?? 502, { "content-type": type, "cache-control": "no-store" });
      answer.on("error", () => response.destroy()).pipe(response);
    }
  );
  onward.on("error", () => response.headersSent ? response.destroy() : response.writeHead(502).end());
  response.on("close", () => onward.destroy());
  request.pipe(onward);
  return true;
}

// src/plugins/next.ts
var CONNECT = { loader: __filename, options: { connects: true } };
var MARKS = { loader: __filename, options: {} };
var ENTRIES = {
  pattern: /[\\/](next[\\/]dist[\\/]client[\\/](app-next|next-dev)[\w-]*|made-refine[\\/]dist[\\/]index)\.m?js$/,
  globs: ["**/next/dist/client/{app-next,next-dev}*.js", "**/made-refine/dist/index.{js,mjs}"]
};
function load(code) {
  const file = this.resourcePath;
  if (!this.getOptions().connects) return mark(code, file);
  const overlay = /made-refine[\\/]dist/.test(file) ? void 0 : findOverlay(__dirname);
  const specifier = overlay && (0, import_node_path2.relative)((0, import_node_path2.dirname)(file), overlay).replaceAll("\\", "/").replace(/js$/, "mjs");
  return `${code}
${pageScript(__dirname, specifier)}`;
}
function mark(code, file) {
  if (!mayHaveJsx(code) || code.includes(`${MARK}=`)) return code;
  const options = { sourceType: "module", plugins: ["jsx", "typescript", "decorators"] };
  try {
    const marker = new Marker(code, file);
    markJsx(marker, jsxElements(require("next/dist/compiled/babel/parser").parse(code, options)), true);
    return marker.result();
  } catch {
    return code;
  }
}
async function addRedline(config) {
  serveProxy();
  return process.env.TURBOPACK ? withTurbopack(config) : withWebpack(config);
}
function withTurbopack(config) {
  const [major, minor] = require("next/package.json").version.split(".").map(Number);
  const isExperimental = major < 15 || major === 15 && minor < 3;
  const settings = isExperimental ? config.experimental?.turbo : config.turbopack;
  const connect = major < 16 ? { development: { loaders: [CONNECT] } } : { condition: "development", loaders: [CONNECT] };
  const edge = major < 16 && hasMiddleware() ? { "edge-light": false } : {};
  const marks = major < 16 ? { foreign: false, ...edge, development: { loaders: [MARKS] } } : { condition: { all: ["development", { not: "foreign" }] }, loaders: [MARKS] };
  const rules = {
    ...Object.fromEntries(ENTRIES.globs.map((glob) => [glob, connect])),
    "*.{js,jsx,tsx}": marks,
    ...settings?.rules
  };
  const turbo = { ...settings, rules };
  if (isExperimental) return { ...config, experimental: { ...config.experimental, turbo } };
  return { ...config, turbopack: turbo };
}
function hasMiddleware() {
  const folders = [__dirname, (0, import_node_path2.join)(__dirname, "src")].filter((folder) => (0, import_node_fs.existsSync)(folder));
  return folders.some(
    (folder) => (0, import_node_fs.readdirSync)(folder).some((name) => /^(middleware|instrumentation)\./.test(name))
  );
}
function withWebpack(config) {
  const webpack = (bundle, context) => {
    if (context?.dev !== false) {
      bundle.module.rules.push(
        { test: ENTRIES.pattern, enforce: "pre", use: CONNECT },
        { test: /\.(js|jsx|tsx)$/, exclude: /node_modules/, enforce: "pre", use: MARKS }
      );
    }
    return config.webpack ? config.webpack(bundle, context) : bundle;
  };
  return { ...config, webpack };
}
var proxying = /* @__PURE__ */ new WeakSet();
function serveProxy() {
  (0, import_node_diagnostics_channel.subscribe)("http.server.request.start", (message) => {
    const { server } = message;
    if (proxying.has(server) || !("addContext" in server)) return;
    proxying.add(server);
    const listeners = server.listeners("request");
    server.removeAllListeners("request").on("request", (request, response) => {
      if (forward(request, response)) return;
      for (const listener of listeners) listener.call(server, request, response);
    });
  });
}
module.exports = load;
module.exports.addRedline = addRedline;
}
