// prettier-ignore
export function withRedline(config) {
if (!process.getBuiltinModule) {
  console.warn("Redline is off, because it needs Node.js 20.16 or later.");
  return config;
}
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


// src/plugins/vite.ts
const { existsSync, readFileSync: readFileSync2 } = process.getBuiltinModule("node:fs");
const { dirname: dirname3 } = process.getBuiltinModule("node:path");
const { fileURLToPath } = process.getBuiltinModule("node:url");

// src/plugins/empty-reads.ts
const { readFile } = process.getBuiltinModule("node:fs/promises");
const { setTimeout: sleep } = process.getBuiltinModule("node:timers/promises");
var RETRY_MS = 10;
var LONGEST_SAVE_MS = 500;
function emptyReadsPlugin() {
  const hadCode = /* @__PURE__ */ new Set();
  return {
    name: "redline:empty-reads",
    \u0074ransform: {
      order: "pre",
      async handler(code, id, options) {
        if (options?.ssr) return null;
        if (code !== "") {
          hadCode.add(id);
          return null;
        }
        const saved = hadCode.has(id) ? await readOnceFilled(id) : void 0;
        if (saved) return { code: saved, map: null };
        hadCode.delete(id);
        return null;
      }
    }
  };
}
async function readOnceFilled(file) {
  for (let waitedMs = 0; waitedMs < LONGEST_SAVE_MS; waitedMs += RETRY_MS) {
    const text = await readFile(file, "utf8").catch(() => void 0);
    if (text !== "") return text;
    await sleep(RETRY_MS);
  }
  return void 0;
}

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

// src/plugins/marks/html.ts
var TOKEN = /<!--[^]*?-->|<(script|style|textarea|title)\b[^]*?<\/\1|<([a-z][\w-]*)(?:"[^"]*"|'[^']*'|[^"'>])*>/gi;
function setsHtml(code) {
  return /(inner|outer|insertAdjacent)HTML/.test(code);
}
function markHtml(marker, html = marker.code, offset = 0) {
  for (const { 1: textTag, 2: tag, index } of html.matchAll(TOKEN)) {
    marker.markTag(offset + index, tag ?? textTag ?? "");
  }
}
function markHtmlStrings(marker, tree) {
  const setters = [];
  visit(tree, (node) => {
    const isInSetter = ({ start, end }) => start < node.start && node.end <= end;
    if (setsHtml((node.left ?? node.callee)?.property?.name ?? "")) setters.push(node);
    else if (node.type === "TemplateLiteral" && setters.some(isInSetter))
      markHtml(marker, withoutExpressions(marker.code, node), node.start);
  });
}
function withoutExpressions(code, { start, end, expressions = [] }) {
  let text = "";
  for (const expression of expressions) {
    text += code.slice(start + text.length, expression.start) + " ".repeat(expression.end - expression.start);
  }
  return text + code.slice(start + text.length, end);
}

// src/plugins/marks/module.ts
const { readFileSync } = process.getBuiltinModule("node:fs");
const { dirname: dirname2 } = process.getBuiltinModule("node:path");

// src/plugins/packages.ts
const { createRequire } = process.getBuiltinModule("node:module");
const { dirname, resolve } = process.getBuiltinModule("node:path");
const { pathToFileURL } = process.getBuiltinModule("node:url");
var OVERLAY_NEEDS = ["react", "react-dom/client", "made-refine"];
function findPackage(name, folders) {
  return createRequire(resolve(folders[0] ?? "", "package.json")).resolve(name, { paths: folders });
}
async function loadPackage(name, folders, through) {
  const from = through ? [dirname(findPackage(`${through}/package.json`, folders))] : folders;
  const module = await import(
    /* @vite-ignore */
    pathToFileURL(findPackage(name, from)).href
  );
  return module.default ?? module;
}
function findOverlay(folder) {
  try {
    return OVERLAY_NEEDS.map((name) => findPackage(name, [folder])).pop();
  } catch {
    return void 0;
  }
}

// src/plugins/marks/esbuild.ts
const { SourceMap } = process.getBuiltinModule("node:module");
var FACTORY = "__element";
async function compiledElements(code, esbuild, parse) {
  const options = { loader: "tsx", jsxFactory: FACTORY, sourcemap: true, target: "es2022" };
  const compiled = await esbuild.transform(code.replaceAll("@jsx", "@---"), options);
  const map = new SourceMap(JSON.parse(compiled.map));
  const [lineStarts, compiledStarts] = [startsOfLines(code), startsOfLines(compiled.code)];
  const original = (offset) => {
    const line = compiledStarts.filter((start) => start <= offset).length - 1;
    const entry = map.findEntry(line, offset - (compiledStarts[line] ?? 0));
    return (lineStarts[entry.originalLine] ?? 0) + entry.originalColumn;
  };
  const elements = [];
  visit(parse(compiled.code), (call, parent) => {
    if (call.callee?.name !== FACTORY) return;
    const [start, end] = [original(call.start), code.indexOf(">", original(call.end - 1)) + 1];
    const name = /^<([\w$.:-]+)/.exec(code.slice(start, end))?.[1];
    const isChild = parent?.callee?.name === FACTORY && !/^[^<{}]*\}/.test(code.slice(end));
    if (name) elements.push({ start, end, tag: name.includes(".") ? "" : name, isChild });
  });
  return elements;
}
function startsOfLines(text) {
  return [
    0,
    ...[...text.matchAll(/\r\n|[\r\n\u2028\u2029]/g)].map(({ 0: end, index }) => index + end.length)
  ];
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

// src/plugins/marks/templates.ts
var [VUE_ELEMENT, VUE_COMPONENT] = [0, 1];
async function markVue(marker, load) {
  const compiler = await load("vue/compiler-sfc");
  const isVapor = /<(script|template)[^>]*\svapor\b/.test(marker.code);
  visit(compiler.parse(marker.code).descriptor.template?.ast, ({ tag, tagType, loc }) => {
    if (tagType === VUE_ELEMENT) marker.markTag(loc.start.offset, tag);
    if (tagType === VUE_COMPONENT && !isVapor) marker.addAttribute(loc.start.offset, tag, "ref_key");
  });
}
async function markSvelte(marker, load) {
  const compiler = await load("svelte/compiler");
  const markup = marker.code.replace(
    /(<(script|style)\b(?:"[^"]*"|[^">])*>)([^]*?)(?=<\/\2)/g,
    (_whole, opening, _tag, body) => opening + " ".repeat(body.length)
  );
  const shift = markup.startsWith("\uFEFF") ? 1 : 0;
  visit(compiler.parse(markup.slice(shift)), ({ type, name, start }) => {
    if (type === "Element" || type === "RegularElement") marker.markTag(start + shift, name);
  });
}
async function markAstro(marker, load) {
  const compiler = await load("@astrojs/compiler-rs", "astro").catch(
    () => load("@astrojs/compiler", "astro")
  );
  const bytes = Buffer.from(marker.code);
  visit(await compiler.parse(marker.code, { position: true }), (node) => {
    if (node.openingElement) marker.markTag(node.start, node.openingElement.name.name);
    if (node.type !== "element" || !node.position) return;
    const offset = bytes.subarray(0, node.position.start.offset).toString().length;
    marker.markTag(marker.code.lastIndexOf("<", offset), node.name);
  });
}

// src/plugins/marks/module.ts
async function markModule(code, id, app) {
  const [file = ""] = id.split("?");
  const kind = /\.(vue|svelte|astro|m?[jt]sx?)$/i.exec(file)?.[1]?.toLowerCase();
  if (!kind || file.includes("/node_modules/") || code.includes(`${MARK}=`)) return void 0;
  const marker = new Marker(code, file);
  const load = (name, through) => loadPackage(name, [dirname2(file), app.folder], through);
  try {
    if (!code.includes("<") || readFileSync(file, "utf8") !== code) return void 0;
    if (kind === "vue") await markVue(marker, load);
    else if (kind === "svelte") await markSvelte(marker, load);
    else if (kind === "astro") await markAstro(marker, load);
    else await markScript(marker, kind.endsWith("ts"), app, load);
    return marker.result();
  } catch {
    return void 0;
  }
}
async function markScript(marker, isTs, { vite, isReact }, load) {
  const { code } = marker;
  const hasJsx = !isTs && mayHaveJsx(code);
  if (!hasJsx && !setsHtml(code)) return;
  if (vite.meta.rolldownVersion) {
    const tree = vite.parse(code, { lang: isTs ? "ts" : "tsx" });
    markHtmlStrings(marker, tree);
    return markJsx(marker, jsxElements(tree), isReact);
  }
  const esbuild = await load("esbuild", "vite");
  const elements = hasJsx ? await compiledElements(code, esbuild, (text) => vite.parse(text)) : [];
  if (elements.length === 0) return markHtmlStrings(marker, vite.parse(code));
  markJsx(marker, elements, isReact);
  await esbuild.transform(marker.result(), { loader: "tsx" });
}

// src/plugins/missed-saves.ts
const { statSync } = process.getBuiltinModule("node:fs");
const { setTimeout: sleep2 } = process.getBuiltinModule("node:timers/promises");
var SETTLE_MS = 100;
function repeatMissedSaves({ watcher }) {
  const reportedVersions = /* @__PURE__ */ new Map();
  watcher.on("change", async (file) => {
    reportedVersions.set(file, versionOf(file));
    await sleep2(SETTLE_MS);
    const version = versionOf(file);
    if (version && version !== reportedVersions.get(file)) watcher.emit("change", file);
  });
}
function versionOf(file) {
  try {
    const { mtimeMs, size } = statSync(file);
    return `${mtimeMs} ${size}`;
  } catch {
    return void 0;
  }
}

// src/plugins/outdated-updates.ts
const { basename } = process.getBuiltinModule("node:path");
const { unescape } = process.getBuiltinModule("node:querystring");
var HOT_UPDATE = /[?&]t=\d{13}\b/;
function retryOutdatedUpdates({ middlewares, watcher }) {
  const openUpdates = /* @__PURE__ */ new Map();
  middlewares.use(({ method, url = "" }, response, next) => {
    if (method === "GET" && HOT_UPDATE.test(url)) {
      openUpdates.set(response, url);
      response.on("close", () => openUpdates.delete(response));
    }
    next();
  });
  const retryAll = (file) => {
    for (const [response, url] of openUpdates) {
      if (!unescape(url).includes(`/${basename(file)}?`)) continue;
      openUpdates.delete(response);
      redirectAtEnd(response, url.slice(url.indexOf("?")));
    }
  };
  watcher.on("change", (file) => {
    retryAll(file);
    setImmediate(retryAll, file);
  });
}
function redirectAtEnd(response, location) {
  const end = response.end;
  response.end = (...answer) => {
    response.end = end;
    if (response.headersSent) return Reflect.apply(end, response, answer);
    return response.writeHead(307, { location, "cache-control": "no-store", "content-length": 0 }).end();
  };
}

// src/plugins/settings.ts
var PORT = Number(process.env.REDLINE_PORT) || 4774;
var FRAMEWORK = "Vite";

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
const { request: send } = process.getBuiltinModule("node:http");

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
  const onward = send(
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

// src/plugins/vite.ts
var PAGE_MODULE = "/@redline";
var OVERLAY = "made-refine";
var OTHER_JSX = /solid|qwik|preact|vue.*jsx/;
function addRedline(config) {
  if (typeof config === "function") return (...context) => addRedline(config(...context));
  if (config instanceof Promise) return config.then(addRedline);
  const own = Object.isFrozen(config) ? { ...config } : config;
  const vite = FRAMEWORK === "Vite" ? own : own.vite ??= {};
  vite.plugins = [...plugins(), ...vite.plugins ?? []];
  return own;
}
function plugins() {
  const folder = dirname3(fileURLToPath(import.meta.url));
  const apply = (_config, { command, isPreview }) => command === "serve" && !isPreview && !process.env.VITEST;
  const all = [emptyReadsPlugin(), marksPlugin(folder), pagePlugin(folder)];
  return all.map((plugin) => ({ ...plugin, enforce: "pre", apply }));
}
function marksPlugin(folder) {
  let isReact = true;
  return {
    name: "redline:marks",
    configResolved(config) {
      isReact = !config.plugins.some(({ name }) => OTHER_JSX.test(name));
    },
    \u0074ransform: {
      order: "pre",
      async handler(code, id) {
        const marked = await markModule(code, id, { folder, isReact, vite: this });
        return marked && marked !== code ? { code: marked, map: null } : null;
      }
    },
    transformIndexHtml: {
      order: "pre",
      handler(html, { filename }) {
        if (!existsSync(filename) || !filename.endsWith(".html")) return html;
        if (readFileSync2(filename, "utf8") !== html) return html;
        const marker = new Marker(html, filename);
        markHtml(marker);
        return marker.result();
      }
    }
  };
}
function pagePlugin(folder) {
  let base = "/";
  const hasOverlay = findOverlay(folder) !== void 0;
  return {
    name: "redline",
    // Vite would otherwise find them late, and reload the page.
    config: () => hasOverlay ? { optimizeDeps: { include: [OVERLAY, "react", "react-dom/client"] } } : {},
    configResolved(config) {
      base = config.base;
    },
    configureServer(server) {
      server.middlewares.use((request, response, next) => forward(request, response) || next());
      repeatMissedSaves(server);
      retryOutdatedUpdates(server);
    },
    resolveId: (id) => id === PAGE_MODULE ? id : null,
    load: (id) => id === PAGE_MODULE ? pageScript(folder, hasOverlay ? OVERLAY : void 0) : null,
    // Last to be put first, so that it runs before React Refresh.
    transformIndexHtml: {
      order: "post",
      handler: () => [{ tag: "script", attrs: { type: "module", src: base + PAGE_MODULE.slice(1) } }]
    },
    // A framework that renders on the server has no index.html, but each of its pages loads Vite's client.
    transform(code, id) {
      if (!/\/dist\/client\/client\.mjs(\?|$)/.test(id) || !id.includes("vite")) return null;
      return { code: `${code}
import "${PAGE_MODULE}";`, map: null };
    }
  };
}
return addRedline(config);
}
