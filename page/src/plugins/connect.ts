// Runs in the page before the app's code. It tells the overlay where Redline listens and which project this
// is, mounts the overlay, and loads `client.js`. The page waits for none of that, and works when Redline is not running.

import { logErrors } from "../error-log";
import type { OverlayConfig } from "../globals";
import { loadScript } from "../load-script";
import { overlayConfig } from "../overlay-config";
import { PROXY_PATH } from "../proxy-path";
import { type LoadOverlay, mountOverlay } from "./mount";

/** `pageScript` puts these around this code. */
declare const REDLINE_CONFIG: OverlayConfig;
declare const REDLINE_OVERLAY: LoadOverlay | undefined;

// Now, because the overlay may connect before `client.js` has loaded.
const config = Object.assign(overlayConfig(), REDLINE_CONFIG);
window.__REDLINE_ERRORS__ ??= logErrors(window);

// The overlay's stand-in for React DevTools lacks this map, and React Refresh then blanks the page.
const hook = window.__REACT_DEVTOOLS_GLOBAL_HOOK__;
if (hook) hook.renderers ??= new Map();

const needsProxy = location.protocol === "https:" && navigator.vendor.startsWith("Apple");
if (needsProxy) config.bootstrapUrl = location.origin + PROXY_PATH;

// Each try that fails is a line in the console, so they grow rare.
const LONGEST_RETRY_MS = 30_000;
const FIRST_RETRY_MS = 1000;
let retryMs = FIRST_RETRY_MS;
let retryTimer = 0;

async function loadClient(): Promise<void> {
  clearTimeout(retryTimer);
  if (window.__REDLINE__) return removeEventListener("focus", loadClient);
  if (await loadScript(config.bootstrapUrl + "/v1/client.js")) return;
  if (needsProxy && retryMs === FIRST_RETRY_MS) void explainProxy();
  clearTimeout(retryTimer);
  if (!document.hidden) retryTimer = window.setTimeout(loadClient, retryMs);
  retryMs = Math.min(retryMs * 1.5, LONGEST_RETRY_MS);
}

async function explainProxy(): Promise<void> {
  const answer = await fetch(config.bootstrapUrl + "/v1/health").catch(() => undefined);
  if (answer?.status === 502) return console.warn("Redline is not running, so this page cannot send edits.");
  console.warn(
    "This page cannot reach Redline. Safari lets no https page call http://127.0.0.1, and the dev server passes " +
      "such calls on only if it serves https itself, at localhost. Open the app over http, or in Chrome or Firefox.",
  );
}

addEventListener("focus", loadClient);
void loadClient();
if (REDLINE_OVERLAY) {
  mountOverlay(REDLINE_OVERLAY).catch((error) => console.warn("Redline could not load the overlay.", error));
}
