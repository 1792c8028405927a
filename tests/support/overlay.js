// Runs the sample app, and drives its real overlay in Chromium as a person would.

import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { CHECKOUT, eventually, printed } from "./world.js";

const MODULES = join(CHECKOUT, "tests/node_modules");
const part = (name) => `[data-direct-edit="${name}"]`;

/** A copy of the sample app in a repository of its own, with Vite running. `prepare` may change it first. */
export async function startSampleApp(world, name, prepare = () => {}) {
  const root = world.project(name, { ".gitignore": "node_modules" });
  const filter = (path) => !path.endsWith("node_modules");
  cpSync(join(CHECKOUT, "tests/sample-app"), root, { recursive: true, filter });
  // One level up, so that each copy keeps Vite's cache in a node_modules of its own.
  if (!existsSync(join(world.home, "node_modules"))) symlinkSync(MODULES, join(world.home, "node_modules"));
  await world.json(["init"], { cwd: root });
  prepare(root);
  return { root, url: await startDevServer(world, root, join(MODULES, "vite/bin/vite.js"), "--port", "0") };
}

/** Runs Vite's or Next.js's script, and returns the page's address. */
export function startDevServer(world, cwd, ...args) {
  const env = { NO_COLOR: "1", NEXT_TELEMETRY_DISABLED: "1" };
  return printed(world.spawn(process.execPath, args, { cwd, env, withChildren: true }), /Local:\s+(\S+)\n/);
}

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const macApps = ["Chromium", "Google Chrome"].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  );
  const executablePath = process.env.CHROMIUM ?? [...onPath, ...macApps].find(existsSync);
  if (!executablePath) throw new Error("No Chromium found. Install it, or set CHROMIUM to its path.");
  return executablePath;
}

export async function launchBrowser(world) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-quic"] });
  world.onClose(() => browser.close());
  return browser;
}

/** One window, in which all tabs but the front one are hidden. Playwright keeps them visible while it is connected. */
export async function launchWindow(world) {
  const profile = join(world.home, "chromium");
  const args = [
    ...["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--window-size=1440,1000"],
    ...["--disable-background-networking", "--disable-component-update", "--disable-sync"],
    // A temporary home has no keychain, and macOS would ask for one.
    ...["--use-mock-keychain", "--password-store=basic"],
    ...["--remote-debugging-port=0", `--user-data-dir=${profile}`],
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  world.spawn(findChromium(), args, { withChildren: true }).stderr.resume();
  const port = await eventually(
    () => readFileSync(join(profile, "DevToolsActivePort"), "utf8").match(/^\d+(?=\n)/)[0],
  );
  const address = `http://127.0.0.1:${port}`;
  return {
    connect: () => chromium.connectOverCDP(address),
    openTab: (url) => fetch(`${address}/json/new?${url}`, { method: "PUT" }),
    titles: async () => (await (await fetch(`${address}/json/list`)).json()).map(({ title }) => title),
  };
}

export class Overlay {
  /** The bodies that the page has posted, byte for byte. */
  sent = [];

  static async open(browser, url, options) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
    await page.goto(url);
    return Overlay.on(page);
  }

  /** Turns edit mode on, once the page has started. */
  static async on(page) {
    await page.locator(part("toolbar")).waitFor();
    await page.keyboard.press("Control+.");
    await page.locator(part("overlay")).waitFor({ state: "attached" });
    return Object.assign(new Overlay(), { page });
  }

  async select(selector) {
    await this.#click(selector);
    await this.page.locator(part("panel")).waitFor();
  }

  async setPadding(pixels) {
    await this.page
      .locator(`${part("panel")} svg.lucide-move-horizontal + input`)
      .first()
      .fill(String(pixels));
  }

  async setColour(hexDigits) {
    await this.page
      .locator(`${part("panel")} input[placeholder="FFFFFF"]`)
      .first()
      .fill(hexDigits);
  }

  async setText(text) {
    await this.page.keyboard.press("Enter");
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Escape");
  }

  async dragPast(selector) {
    const handle = await this.page.locator(part("move-handle")).first().boundingBox();
    const target = await this.page.locator(selector).boundingBox();
    await this.page.mouse.move(handle.x + handle.width / 2, handle.y + handle.height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(target.x + target.width - 6, target.y + target.height / 2, { steps: 12 });
    await this.page.mouse.up();
  }

  /** Presses Send, and returns the id that Redline answered with. */
  sendEdit() {
    return this.#send("edit", this.page.getByRole("button", { name: "Apply changes via agent" }));
  }

  async sendComment(selector, text, reply) {
    if (await this.page.locator(part("panel")).isVisible()) await this.page.keyboard.press("Escape");
    await this.page.keyboard.press("Shift+C");
    await this.#click(selector);
    for (const [placeholder, words] of [
      ["Add a comment...", text],
      ["Reply...", reply],
    ]) {
      await this.page.getByPlaceholder(placeholder).fill(words);
      await this.page.keyboard.press("Enter");
    }
    return this.#send("comment", this.page.locator(`${part("comment-card")} button:has(svg.lucide-send)`));
  }

  // In edit mode a layer covers the page, so clicks go by position. The edge is the element's own, not a child's.
  async #click(selector) {
    const box = await this.page.locator(selector).boundingBox();
    await this.page.mouse.click(box.x + 8, box.y + box.height / 2);
  }

  async #send(kind, button) {
    const isPost = (response) =>
      response.url().endsWith(`/${kind}`) && response.request().method() === "POST";
    const [response] = await Promise.all([this.page.waitForResponse(isPost), button.click()]);
    this.sent.push(response.request().postData());
    return (await response.json()).id;
  }
}
