// The real app and its window, driven through WebKitWebDriver.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { connectAgent } from "./agent.js";
import { Desktop } from "./desktop.js";
import { edit, pageIn } from "./page.js";
import { APP, eventually, freePort, World } from "./world.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const KEYS = {
  Backspace: "\ue003",
  Tab: "\ue004",
  Enter: "\ue006",
  Shift: "\ue008",
  Control: "\ue009",
  Alt: "\ue00a",
  Escape: "\ue00c",
  End: "\ue010",
  Home: "\ue011",
  Up: "\ue013",
  Down: "\ue015",
  Delete: "\ue017",
};

/** A world with the app running and its window shown. */
export async function withApp(t, options) {
  const world = World.stopped(t);
  const desktop = await Desktop.start(world);
  return { world, desktop, popover: await Popover.launch(world, options) };
}

export const THEMES = { light: { GTK_THEME: "Adwaita" }, dark: { GTK_THEME: "Adwaita:dark" } };
export const row = (id) => `[data-annotation-id="${id}"]`;

export class Popover {
  #url;

  static async launch(world, { program = APP, args = ["--show"], env } = {}) {
    world.port ||= await freePort();
    const driverPort = await freePort();
    const driver = world.spawn("WebKitWebDriver", [`--port=${driverPort}`], {
      env: { TAURI_WEBVIEW_AUTOMATION: "true", REDLINE_PORT: String(world.port), ...env },
      withChildren: true,
    });
    const popover = new Popover();
    popover.output = "";
    for (const stream of [driver.stdout, driver.stderr])
      stream.on("data", (chunk) => (popover.output += chunk));
    popover.#url = `http://127.0.0.1:${driverPort}`;
    await eventually(() => popover.#send("/status"));
    const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { binary: program, args } } };
    popover.#url += `/session/${(await popover.#send("/session", { capabilities })).sessionId}`;
    await popover.find("footer");
    return popover;
  }

  async #send(path, body) {
    const response = await fetch(this.#url + path, body && { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error} ${value?.message}`);
    return value;
  }

  /** Runs a function in the page. */
  evaluate(script, ...args) {
    return this.#send("/execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  /** The visible element that matches, and whose accessible name starts with the words `name`. */
  find(selector, name) {
    const look = (selector, name) =>
      [...document.querySelectorAll(selector)].find(
        (element) =>
          element.checkVisibility({ visibilityProperty: true }) &&
          (!name ||
            `${(element.ariaLabel ?? element.innerText).trim().replace(/\s+/g, " ")} `.startsWith(
              `${name} `,
            )),
      );
    return eventually(async () => {
      const element = await this.evaluate(look, selector, name);
      assert.ok(element, `no ${selector} ${name ?? ""} in:\n${await this.text()}`);
      return element;
    });
  }

  text(selector = "body") {
    return this.evaluate((selector) => document.querySelector(selector)?.innerText ?? "", selector);
  }

  shows(pattern, selector) {
    return eventually(async () => assert.match(await this.text(selector), pattern));
  }

  #rowIds(selector) {
    const ids = (selector) => [...document.querySelectorAll(selector)].map((row) => row.dataset.annotationId);
    return this.evaluate(ids, selector);
  }

  rows() {
    return this.#rowIds("[data-annotation-id]");
  }

  hasRows(ids) {
    return eventually(async () => assert.deepEqual(await this.rows(), ids));
  }

  hasSelected(id) {
    return eventually(async () => assert.deepEqual(await this.#rowIds("[aria-selected=true]"), [id]));
  }

  /** Its place, once the window has the content's size and nothing moves any more. */
  async rect(selector, name) {
    const measure = (element) => {
      const isSettled =
        innerHeight === document.querySelector(".popover").offsetHeight &&
        document.getAnimations().length === 0;
      return isSettled && element.getBoundingClientRect().toJSON();
    };
    return eventually(async () => {
      const rect = await this.evaluate(measure, await this.find(selector, name));
      assert.ok(rect, "the window has not settled");
      return rect;
    });
  }

  pointer(...actions) {
    return this.#send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  moveTo(x, y) {
    this.at = { x: Math.round(x), y: Math.round(y) };
    return { type: "pointerMove", ...this.at };
  }

  moveBy(dx, dy = 0) {
    return this.moveTo(this.at.x + dx, this.at.y + dy);
  }

  /** `across` is the fraction of its width at which to point. */
  async hover(selector, { name, across = 0.5 } = {}) {
    const { x, y, width, height } = await this.rect(selector, name);
    await this.pointer(this.moveTo(x + width * across, y + height / 2));
  }

  async click(selector, name) {
    await this.rect(selector, name);
    const reveal = (element) => element.scrollIntoView({ block: "nearest" });
    await this.evaluate(reveal, await this.find(selector, name));
    await this.hover(selector, { name });
    await this.pointer({ type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 });
  }

  press(name) {
    return this.click("button:enabled, [role=menuitem]:not([data-disabled])", name);
  }

  /** Presses on a row and moves by `fraction` of its width, without releasing. */
  async grab(id, fraction) {
    const { width } = await this.rect(row(id));
    await this.hover(row(id), { across: fraction > 0 ? 0.1 : 0.9 });
    const steps = [1, 2, 3, 4].map(() => this.moveBy((width * fraction) / 4));
    await this.pointer({ type: "pointerDown", button: 0 }, ...steps);
  }

  /** After a pause, so that it is no flick. */
  release() {
    return this.pointer({ type: "pause", duration: 250 }, { type: "pointerUp", button: 0 });
  }

  async drag(id, fraction) {
    await this.grab(id, fraction);
    await this.release();
  }

  /** Each is a key or a chord, such as `Control+z`. */
  async keys(...chords) {
    for (const chord of chords) {
      const keys = chord.split(/\+(?=.)/).map((key) => KEYS[key] ?? key);
      const actions = [
        ...keys.map((value) => ({ type: "keyDown", value })),
        ...keys.toReversed().map((value) => ({ type: "keyUp", value })),
      ];
      await this.#send("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    }
  }

  /** Replaces what the field with that label holds. */
  async fill(label, text) {
    const field = await this.find("input, textarea", label);
    await this.evaluate((field) => (field.focus(), field.select()), field);
    await this.#send(`/element/${field[ELEMENT]}/value`, { text });
  }

  async screenshot() {
    await this.rect("footer");
    // Nothing tells when a resized window has been painted.
    await setTimeout(1000);
    return Buffer.from(await this.#send("/screenshot"), "base64");
  }
}

/** The app, with `count` edits in its list from one page, and an agent in their project. */
export async function withEdits(t, count) {
  const app = await withApp(t);
  const root = app.world.project("shop");
  const page = await pageIn(app.world, root);
  const ids = [];
  for (let number = 0; number < count; number++) ids.push(await page.send("edit", edit(`button${number}`)));
  const agent = await connectAgent(app.world, root);
  await app.popover.find(row(ids[0]));
  const statusOf = async (id) => (await agent.call("get_edit_details", { id })).status;
  const hasStatus = (id, status) => eventually(async () => assert.equal(await statusOf(id), status));
  return { ...app, root, page, ids, agent, statusOf, hasStatus };
}
