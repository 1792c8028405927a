// Runs in the page before the app's code. It tells the overlay where Redline listens and which project this
// is, and loads `client.js`. The page waits for neither, so it is the same when Redline is not running.

import { logErrors } from "../error-log";
import type { OverlayConfig } from "../globals";
import { overlayConfig } from "../overlay-config";

/** `pageScript` puts it around this code. */
declare const REDLINE_CONFIG: OverlayConfig;

// Now, because the overlay may connect before `client.js` has loaded.
const config = Object.assign(overlayConfig(), REDLINE_CONFIG);
window.__REDLINE_ERRORS__ ??= logErrors(window);

// The overlay's stand-in for React DevTools lacks this map, and React Refresh then blanks the page.
const hook = window.__REACT_DEVTOOLS_GLOBAL_HOOK__;
if (hook) hook.renderers ??= new Map();

// Each try that fails is a line in the console, so they grow rare.
const LONGEST_RETRY_MS = 30_000;
let retryMs = 1000;
let retryTimer = 0;

function loadClient(): void {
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
