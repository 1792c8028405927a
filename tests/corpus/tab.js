// A browser tab with nothing cached or stored, brought to the state that a case describes.

import assert from "node:assert/strict";
import { eventually } from "../support/world.js";

// React holds back what was suspended for up to 300 ms.
const QUIET_MS = 350;
const DESKTOP = { width: 1440, height: 900 };
const TOOLBAR = '[data-direct-edit="toolbar"]';

export class Tab {
  /** Uncaught errors and the dev server's failures, since the last load. */
  errors = [];
  #loading = new Set();
  #lastLoadedAt = 0;

  constructor(page, url, errorPage) {
    this.page = page;
    this.url = url;
    this.errorPage = errorPage;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("request", (request) => {
      // Not Redline's requests, nor a stream of hot updates: those stay open.
      const isOwn = new URL(request.url()).origin === new URL(url).origin;
      if (isOwn && request.resourceType() !== "eventsource") this.#loading.add(request);
    });
    for (const event of ["requestfinished", "requestfailed"]) {
      page.on(event, (request) => {
        if (this.#loading.delete(request)) this.#lastLoadedAt = performance.now();
      });
    }
    page.on("response", (response) => {
      if (response.status() >= 500) this.errors.push(`${response.status()} for ${response.url()}`);
    });
  }

  static async open(browser, { url, errorPage }, { route, viewport = DESKTOP, scheme = "light" }) {
    const page = await browser.newPage({ viewport, colorScheme: scheme });
    // A route's first compile is slow.
    page.setDefaultNavigationTimeout(120_000);
    return new Tab(page, url + route, errorPage);
  }

  /** Unlike Playwright's routes, this does not hold up the other requests. */
  async block(pattern) {
    const session = await this.page.context().newCDPSession(this.page);
    await session.send("Network.enable");
    await session.send("Network.setBlockedURLs", { urls: [pattern] });
  }

  /** Returns once the page has started or failed, and loads nothing more. The overlay's toolbar shows that React runs. */
  async load() {
    this.errors = [];
    this.#loading.clear();
    await this.page.goto(this.url);
    await eventually(async () => {
      const hasStarted = await this.page.locator(TOOLBAR).isVisible();
      assert.ok(hasStarted || (await this.isBroken()), `${this.url} shows neither the overlay nor an error.`);
    });
    await this.#settle();
  }

  async #settle() {
    await eventually(async () => {
      // A busy page may be about to ask for more.
      await this.page.evaluate(() => new Promise((idle) => requestIdleCallback(idle, { timeout: 1000 })));
      const isQuiet = this.#loading.size === 0 && performance.now() - this.#lastLoadedAt > QUIET_MS;
      assert.ok(isQuiet, `${this.url} does not stop loading.`);
    });
  }

  async isBroken() {
    return this.errors.length > 0 || (await this.page.locator(this.errorPage).count()) > 0;
  }

  async click(selectors = []) {
    for (const selector of selectors) {
      await this.find(selector).click();
      // So that no hover style is read.
      await this.page.mouse.move(0, 0);
      await this.#settle();
    }
  }

  /** The overlay is outside the body, so its own elements never match. */
  find(selector) {
    return this.page.locator("body").locator(selector).filter({ visible: true });
  }

  /** What a person may do while the agent works. */
  async disturb({ reload, viewport, scheme, link }) {
    if (reload) await this.page.reload();
    if (viewport) await this.page.setViewportSize(viewport);
    if (scheme) await this.page.emulateMedia({ colorScheme: scheme });
    if (link) {
      // In edit mode, the overlay takes every click.
      await this.page.keyboard.press("Control+.");
      await this.find(link).click();
      await this.page.waitForURL((url) => url.href !== this.url);
    }
  }

  close() {
    return this.page.close();
  }
}
