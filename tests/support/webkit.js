// WebKitGTK's own browser, the nearest thing to Safari that Linux has.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Desktop } from "./desktop.js";
import { eventually, freePort } from "./world.js";

/** WebDriver's codes for the keys that type nothing. */
const KEYS = { Control: "\ue009", Enter: "\ue007", Escape: "\ue00c" };

export async function launchWebKit(world) {
  await Desktop.start(world);
  const port = await freePort();
  // With no graphics card, the compositor sometimes crashes in Mesa's software driver.
  const env = { WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  world.spawn("WebKitWebDriver", [`--port=${port}`], { env, withChildren: true }).stderr.resume();
  const send = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  const { sessionId } = await eventually(() =>
    send("", { capabilities: { alwaysMatch: { acceptInsecureCerts: true } } }),
  );
  const call = (path, body) => send(`/${sessionId}/${path}`, body);
  const run = (code, ...args) => call("execute/sync", { script: `return (${code})(...arguments)`, args });
  /** Waits for the element, and runs `code` with it. */
  const runOn = (selector, code, ...args) =>
    eventually(() =>
      run(`(selector, ...args) => (${code})((${findElement})(selector), ...args)`, selector, ...args),
    );
  const centreOf = (selector) =>
    runOn(selector, (element) => {
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    });
  return {
    run,
    runOn,
    waitFor: centreOf,
    goto: (url) => call("url", { url }),
    async click(selector) {
      const actions = [
        { type: "pointerMove", ...(await centreOf(selector)) },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      await call("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    /** Holds the keys down together. */
    press(...keys) {
      const step = (type) => (key) => ({ type, value: KEYS[key] ?? key });
      const actions = [...keys.map(step("keyDown")), ...keys.toReversed().map(step("keyUp"))];
      return call("actions", { actions: [{ type: "key", id: "keys", actions }] });
    },
    /** Types over all that the focused field holds. */
    async fill(text) {
      await this.press("Control", "a");
      for (const key of text) await this.press(key);
    },
  };
}

/** Runs in the page. The selector may also name something in a shadow root. */
function findElement(selector) {
  const shadowRoots = [...document.querySelectorAll("*")].flatMap((host) => host.shadowRoot ?? []);
  const element = [document, ...shadowRoots].map((root) => root.querySelector(selector)).find(Boolean);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

/** Writes `key.pem` and `cert.pem` for localhost, and returns both. */
export function makeCertificate(root) {
  const args =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem";
  execFileSync("openssl", args.split(" "), { cwd: root, stdio: "pipe" });
  return { key: readFileSync(join(root, "key.pem")), cert: readFileSync(join(root, "cert.pem")) };
}

export const SEND_BUTTON = 'button[aria-label="Apply changes via agent"]';

export async function startEditingInWebKit(browser) {
  await browser.waitFor(".pill");
  await browser.waitFor("[data-direct-edit=toolbar]");
  await browser.press("Control", ".");
  await browser.waitFor("[data-direct-edit=overlay]");
}

export async function setPaddingInWebKit(browser, selector, pixels) {
  await browser.click(selector);
  await browser.click("[data-direct-edit=panel] svg.lucide-move-horizontal + input");
  await browser.fill(String(pixels));
}

export async function sendPaddingInWebKit(browser, selector, pixels) {
  await startEditingInWebKit(browser);
  await setPaddingInWebKit(browser, selector, pixels);
  await browser.click(SEND_BUTTON);
}
