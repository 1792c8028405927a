// Speaks the overlay's wire protocol without a browser.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { request } from "node:http";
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
  return { ...grant, origin, post, send };
}

/** A page whose dev server runs in `folder`. */
export async function pageIn(world, folder) {
  return openPage(world, await world.devServer(folder));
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
