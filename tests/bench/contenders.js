// Redline and agentation-mcp behind one interface. Each has its own home, and gets the same edit.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { connectAgent, idsOf } from "../support/agent.js";
import { http, openPage } from "../support/page.js";
import { call } from "../support/rpc.js";
import { CHECKOUT, eventually, freePort, TARGET, World } from "../support/world.js";
import { nodePeer } from "./peers.js";
import { exchange, handshake, httpClient, httpRequest, medianOf, rested, sendAll, timed } from "./wire.js";

export const ENTRYPOINT = join(TARGET, "release/redline-mcp");
export const EDIT = JSON.parse(readFileSync(join(CHECKOUT, "tests/fixtures/recorded/edit-padding.json")));
const ORIGIN = "http://localhost:5173";
const worlds = [];

export function newWorld() {
  worlds.push(Object.assign(new World(), { program: join(TARGET, "release/redline") }));
  return worlds.at(-1);
}

export async function closeWorlds() {
  while (worlds.length > 0) await worlds.pop().close();
}

class Contender {
  world = newWorld();
  #posts = 0;
  #calls = 1;

  /** Ready-made requests, each about another element. */
  posts(count) {
    return Array.from({ length: count }, () => this.post(`#shop${this.#posts++}`));
  }

  async fill(count) {
    await sendAll(this.world.port, this.posts(count));
    await rested(this.server);
  }

  async agent() {
    return handshake(this.spawnAgent());
  }

  ask(agent, [tool, args]) {
    return exchange(agent, `${call(++this.#calls, tool, args)}\n`);
  }

  async postMs(count = 200) {
    const [client, posts] = [await httpClient(this.world.port), this.posts(count)];
    const ms = await medianOf(posts.length, (round) => timed(() => client.send(posts[round])));
    client.close();
    await rested(this.server);
    return ms;
  }

  async listMs(agent) {
    const ids = String(await this.ask(agent, this.list)).match(/\\"id\\": ?\\"/g);
    assert.ok(ids.length === 20 || ids.length === 21, "twenty edits, and perhaps their project");
    return medianOf(300, () => timed(() => this.ask(agent, this.list)));
  }

  /** From a post to the answer of a watch that is open already. */
  async watchMs(agent) {
    await this.closeAll();
    const [client, [post]] = [await httpClient(this.world.port), this.posts(1)];
    const watching = this.ask(agent, this.watch);
    await setTimeout(200);
    const ms = await timed(() => Promise.all([client.send(post), watching]));
    assert.match(String(await watching), /padding-inline/);
    client.close();
    return ms;
  }
}

export class Redline extends Contender {
  list = ["get_pending_edits"];
  watch = ["watch_edits"];

  static async start() {
    const own = new Redline();
    own.root = own.world.project("shop");
    cpSync(join(CHECKOUT, "tests/sample-app/src"), join(own.root, "src"), { recursive: true });
    await own.world.serve();
    own.page = await openPage(own.world, { origin: ORIGIN, path: own.root });
    own.headers = { origin: ORIGIN, authorization: `Bearer ${own.page.accessToken}` };
    return own;
  }

  get server() {
    return this.world.broker;
  }

  spawnAgent() {
    return this.world.spawn(ENTRYPOINT, [], { cwd: this.root });
  }

  post(domSelector, fields) {
    const body = { ...EDIT, element: { ...EDIT.element, domSelector }, ...fields };
    return httpRequest("/v1/annotations/edit", { ...this.headers, "x-idempotency-key": randomUUID() }, body);
  }

  async closeAll() {
    const agent = await connectAgent(this.world, this.root, { command: ENTRYPOINT });
    for (let ids; (ids = idsOf(await agent.call("get_pending_edits", { limit: 200 }))).length > 0;) {
      await agent.call("dismiss_edit", { ids });
    }
    await agent.client.close();
  }
}

export class Agentation extends Contender {
  list = ["agentation_get_all_pending"];
  // Its shortest window; the default is ten seconds.
  watch = ["agentation_watch_annotations", { batchWindowSeconds: 1 }];

  static async start() {
    const own = new Agentation();
    const port = (own.world.port = await freePort());
    own.server = own.#spawn("--host", "127.0.0.1", "--port", String(port));
    let log = "";
    own.server.stderr.on("data", (chunk) => (log = (log + chunk).slice(0, 4000)));
    own.session = (await eventually(() => http(own.world, "/sessions", { body: { url: ORIGIN } }))).body.id;
    await eventually(() => assert.match(log, /Using SQLite store/));
    return own;
  }

  #spawn(...args) {
    return this.world.spawn(process.execPath, [nodePeer(), "server", ...args]);
  }

  spawnAgent() {
    return this.#spawn("--mcp-only", "--http-url", `http://127.0.0.1:${this.world.port}`);
  }

  post(elementPath) {
    const { element, source, reactStack, exportMarkdown } = EDIT;
    return httpRequest(
      `/sessions/${this.session}/annotations`,
      { origin: ORIGIN },
      {
        x: 20,
        y: 240,
        timestamp: Date.now(),
        comment: "padding-inline: 32px (px-8)",
        element: element.tagName,
        elementPath,
        cssClasses: element.classList.join(" "),
        nearbyText: element.textPreview,
        nearbyElements: `${element.targetHtml}\n${exportMarkdown}`,
        sourceFile: `${source.file}:${source.line}`,
        reactComponents: JSON.stringify(reactStack),
      },
    );
  }

  async closeAll() {
    for (const { id } of (await http(this.world, "/pending", { method: "GET" })).body.annotations) {
      await http(this.world, `/annotations/${id}`, { method: "PATCH", body: { status: "dismissed" } });
    }
  }
}
