// Speaks the overlay's and the in-page script's wire protocols without a browser.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

export function http(world, path, { method = "POST", headers = {}, body } = {}) {
  const given = Object.entries({ "content-type": "application/json", ...headers }).filter(
    ([, value]) => value,
  );
  return new Promise((answered, failed) => {
    const options = {
      host: "127.0.0.1",
      port: world.port,
      path,
      method,
      headers: Object.fromEntries(given),
      agent: false,
    };
    const call = request(options, async (response) => {
      const body = await json(response).catch(() => undefined);
      answered({ status: response.statusCode, headers: response.headers, body });
    });
    call.on("error", failed);
    call.end(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
}

/** Bootstraps as a page on `origin` does. `path` is its fingerprint, by default only the URL's path. */
export async function openPage(world, { origin, path = "/", workspaceId, userAgent = "Test/1" }) {
  const headers = { origin, "user-agent": userAgent };
  const client = { name: "made-refine", version: "unknown", origin };
  const { status, body: grant } = await http(world, "/v1/bootstrap", {
    headers,
    body: { protocolVersion: 1, projectFingerprint: { path, gitRemoteHash: null }, workspaceId, client },
  });
  assert.equal(status, 200, JSON.stringify(grant));

  const post = (route, body, extraHeaders) =>
    http(world, route, {
      headers: {
        ...headers,
        authorization: `Bearer ${grant.accessToken}`,
        "x-idempotency-key": randomUUID(),
        ...extraHeaders,
      },
      body,
    });
  const send = async (kind, body, extraHeaders) => {
    const answer = await post(`/v1/annotations/${kind}`, body, extraHeaders);
    assert.equal(answer.status, 200, JSON.stringify(answer.body));
    assert.equal(answer.body.ok, true);
    return answer.body.id;
  };
  const reply = (id, message) =>
    post("/v1/page/act", { id, action: { is: "reply", message, attachments: [] } });
  return { ...grant, origin, post, send, reply };
}

/** A page whose dev server runs in `folder`. */
export async function pageIn(world, folder) {
  return openPage(world, await world.devServer(folder));
}

const LOCATOR = {
  tag: "button",
  names: {},
  mark: "",
  classes: [],
  texts: [],
  context: [],
  path: [],
  ordinal: [0, 1],
  rival: 0,
  state: "",
  isFromLoad: true,
  isVisible: true,
};
const SCENE = {
  page: { path: "/", viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  queryHash: 0,
  prefersDark: false,
  rootAttributes: {},
  preferences: {},
};

/** Stands in for the script in an open tab. It measures nothing: the test says what each element renders. */
export class StandInTab extends EventEmitter {
  id = randomUUID();
  /** By selector, and then by property. An element that is not here is not pinned, and is lost in a check. */
  elements;
  /** Takes the place of parts of each answer to a check, such as `errors` or `finding`. */
  overrides = {};
  alsoChanged = 0;
  /** A silent tab answers no check. */
  isSilent = false;
  #page;
  #stream;

  /** Emits `check` with each check that it is given. */
  static async open(world, page, elements = {}) {
    const tab = new StandInTab();
    tab.elements = elements;
    tab.#page = page;
    const headers = { origin: page.origin, authorization: `Bearer ${page.accessToken}` };
    const path = `/v1/page/states?page=${tab.id}`;
    tab.#stream = request({ host: "127.0.0.1", port: world.port, path, headers, agent: false }).end();
    world.onClose(() => tab.close());
    const [response] = await once(tab.#stream, "response");
    assert.equal(response.statusCode, 200);
    // The stream breaks off when the tab closes or Redline stops.
    tab.#stream.on("error", () => {});
    const lines = createInterface(response).on("error", () => {});
    lines.on("line", (line) =>
      tab.#take(JSON.parse(line)).catch((error) => {
        if (!tab.#stream.destroyed) throw error;
      }),
    );
    return tab;
  }

  close() {
    this.#stream.destroy();
  }

  async #take({ task, edit, checks }) {
    if (task === "pin") await this.#pin(edit);
    for (const check of checks ?? []) {
      this.emit("check", check);
      if (!this.isSilent) await this.answer(check);
    }
  }

  #pin({ id, selector }) {
    const before = this.elements[selector];
    const unused = { offset: [0, 0], census: {}, errors: [], knowsAllErrors: true };
    return this.#post("pin", { id, pin: before && { target: LOCATOR, scene: SCENE, before, ...unused } });
  }

  answer({ number, edit }) {
    const answer = { pageId: this.id, number, finding: this.#measure(edit), errors: [] };
    return this.#post("check", { ...answer, ...this.overrides });
  }

  #measure({ selector, styles, text }) {
    const values = this.elements[selector];
    if (!values) return { is: "lost" };
    const asks = text ? [...styles, ["text", text.newText]] : styles;
    const readings = asks.map(([property, asked]) => {
      const now = values[property];
      return { property, asked, now, isMet: now === asked };
    });
    return { is: "measured", readings, alsoChanged: this.alsoChanged };
  }

  async #post(route, answer) {
    const { status, body } = await this.#page.post(`/v1/page/${route}`, answer);
    assert.equal(status, 200, JSON.stringify(body));
  }
}

export function edit(name = "buy", overrides = {}) {
  return {
    element: {
      tagName: "button",
      id: name,
      classList: ["px-4", "py-2"],
      domSelector: `#${name}`,
      targetHtml: `<button id="${name}">Buy</button>`,
      textPreview: "Buy",
    },
    source: { file: "/[project]/src/Button.jsx", line: 8, column: 5 },
    reactStack: [{ name: "Button" }],
    changes: [{ cssProperty: "padding-inline", cssValue: "24px", tailwindClass: "px-6" }],
    textChange: null,
    moveChange: null,
    exportMarkdown: "@<Button>",
    ...overrides,
  };
}

export function comment(commentText, name = "buy") {
  const { element, source, reactStack, exportMarkdown } = edit(name);
  return { element, source, reactStack, exportMarkdown, commentText, replies: [] };
}

/** Edits of `count` different elements, from several connections at once. */
export async function sendMany(page, name, count) {
  let sent = 0;
  const sender = async () => {
    while (sent < count) await page.send("edit", edit(`${name}${sent++}`));
  };
  await Promise.all(Array.from({ length: 16 }, sender));
}
