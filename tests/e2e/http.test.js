import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { comment, edit, http, openPage, pageIn } from "../support/page.js";
import { World, stop } from "../support/world.js";

const EDIT = "/v1/annotations/edit";
const COMMENT = "/v1/annotations/comment";
const MAX_BODY_BYTES = 2 * 1024 * 1024;

async function setUp(t, env) {
  const world = await World.running(t, env);
  const root = world.project("shop");
  const stored = async () => idsOf(await world.json(["list", "--all"], { cwd: root }));
  return { world, root, stored, page: await pageIn(world, root) };
}

function assertRefused(answer, status, message, origin) {
  assert.deepEqual([answer.status, answer.body.ok], [status, false], JSON.stringify(answer.body));
  assert.match(answer.body.error.code, /^[a-z_]+$/);
  assert.match(answer.body.error.message, message);
  assert.equal(answer.headers["access-control-allow-origin"], origin);
}

test("health and bootstrap answer as the overlay expects", async (t) => {
  const { world, page } = await setUp(t);
  const { body: health } = await http(world, "/v1/health", { method: "GET" });
  assert.deepEqual(health, { ok: true, version: (await world.json(["status"])).version, protocolVersion: 1 });
  assert.equal(page.protocolVersion, 1);
  assert.equal(page.ingestBaseUrl, `http://127.0.0.1:${world.port}`);
  assert.equal("expiresAt" in page, false);
  assert.match(page.projectId + page.sessionId, /^[a-z0-9]{16}$/);
});

test("every route answers a preflight with the overlay's headers", async (t) => {
  const { world, page } = await setUp(t);
  for (const route of ["/v1/bootstrap", "/v1/sessions/refresh", EDIT, COMMENT]) {
    const headers = { origin: page.origin, "access-control-request-method": "POST" };
    const answer = await http(world, route, { method: "OPTIONS", headers });
    assert.equal(answer.status, 200);
    assert.equal(answer.headers["access-control-allow-origin"], page.origin);
    assert.equal(
      answer.headers["access-control-allow-headers"],
      "content-type,authorization,x-idempotency-key",
    );
  }
});

test("other origins are refused and shown, until the user allows them", async (t) => {
  const { world, page } = await setUp(t);
  const bootstrap = (headers, method) =>
    http(world, "/v1/bootstrap", { method, headers, body: method ? undefined : {} });
  for (const origin of ["null", "http://localhost.shop.example", "https://shop.example"]) {
    assertRefused(await bootstrap({ origin }), 403, /Origin .* is not allowed/, undefined);
    assertRefused(await bootstrap({ origin }, "OPTIONS"), 403, /not allowed/, undefined);
  }
  assert.match((await world.redline(["status"])).stdout, /`redline allow https:\/\/shop\.example`/);
  assert.equal((await world.json(["status"])).projects.length, 1);
  assertRefused(await bootstrap({ origin: page.origin, host: "shop.example" }), 403, /Host/, page.origin);

  await world.json(["allow", "https://shop.example/cart"]);
  await world.restart();
  assert.equal((await bootstrap({ origin: "https://shop.example" })).status, 200);
  await world.json(["allow", "https://shop.example", "--remove"]);
  assert.equal((await bootstrap({ origin: "https://shop.example" })).status, 403);
});

test("a token must be whole, and used from its own origin", async (t) => {
  const { world, page, stored } = await setUp(t);
  const other = await pageIn(world, world.project("blog"));
  const renamed = page.accessToken.replace(page.sessionId, other.sessionId);
  for (const [authorization, message] of [
    ["", /is missing/],
    ["Bearer nonsense", /not one that this Redline issued/],
    [`Bearer ${renamed}`, /not one that this Redline issued/],
    [`Bearer ${other.accessToken}`, /another origin/],
  ]) {
    assertRefused(await page.post(EDIT, edit(), { authorization }), 401, message, page.origin);
    assertRefused(await page.post("/v1/sessions/refresh", {}, { authorization }), 401, message, page.origin);
  }
  assertRefused(
    await page.post("/v1/sessions/refresh", { sessionId: other.sessionId }),
    401,
    /sessionId/,
    page.origin,
  );
  assert.deepEqual(await stored(), []);

  const { projectId, sessionId } = page;
  const { body: renewed } = await page.post("/v1/sessions/refresh", {
    protocolVersion: 1,
    projectId,
    sessionId,
  });
  const id = await page.send("edit", edit(), { authorization: `Bearer ${renewed.accessToken}` });
  assert.deepEqual(await stored(), [id]);
});

test("bad input names its field and stores nothing", async (t) => {
  const { page, stored } = await setUp(t);
  const nested = (levels) => JSON.parse(`${"[".repeat(levels)}${"]".repeat(levels)}`);
  const change = { cssProperty: "color", cssValue: "red" };
  for (const [route, body, status, message] of [
    [EDIT, "", 400, /not valid JSON/],
    [EDIT, '{"element":', 400, /not valid JSON.* column 11/],
    [EDIT, Buffer.from('{"a":"\xff"}', "latin1"), 400, /UTF-8/],
    [EDIT, "[]", 422, /`body` must be a JSON object/],
    [EDIT, {}, 422, /`element` is required/],
    [EDIT, edit("a", { element: ["div"] }), 422, /`element` must be an object/],
    [EDIT, edit("a", { element: { tagName: 5 } }), 422, /`element.tagName` must be a string/],
    [EDIT, edit("a", { element: { tagName: "p", classList: "a b" } }), 422, /`element.classList`/],
    [EDIT, { element: edit().element }, 422, /`changes` is required/],
    [EDIT, comment("Hello"), 422, /send a comment to \/v1\/annotations\/comment/],
    [EDIT, edit("a", { changes: "padding" }), 422, /`changes` must be a list/],
    [
      EDIT,
      edit("a", { changes: [change, { cssValue: "1px" }] }),
      422,
      /`changes\[1\].cssProperty` is required/,
    ],
    [EDIT, edit("a", { textChange: { originalText: "a" } }), 422, /`textChange.newText` is required/],
    [EDIT, edit("a", { source: 42 }), 422, /`source` must be an object/],
    [
      EDIT,
      edit("a", { reactStack: [{ name: "A", line: "3" }] }),
      422,
      /`reactStack\[0\].line` must be a number/,
    ],
    [EDIT, edit("a", { moveChange: {} }), 422, /`moveChange.fromParentName` is required/],
    [EDIT, edit("a", { moveIntent: { classification: "warp" } }), 422, /`moveIntent.classification` must be/],
    [EDIT, edit("a", { deleted: "yes" }), 422, /`deleted` must be true or false/],
    [EDIT, edit("a", { authoredProps: nested(64) }), 422, /`authoredProps` must not nest deeper than 64/],
    [EDIT, `{"a":${"[".repeat(500_000)}`, 422, /deeper than 64/],
    [EDIT, edit("a", { exportMarkdown: "x".repeat(MAX_BODY_BYTES) }), 413, /2 MiB/],
    [EDIT, Buffer.alloc(30 * MAX_BODY_BYTES), 413, /2 MiB/],
    [COMMENT, edit(), 422, /`commentText` is required/],
    [COMMENT, comment(" \n"), 422, /`commentText` is required/],
    [COMMENT, { ...comment("Hi"), replies: [{}] }, 422, /`replies\[0\].text` is required/],
    ["/v1/bootstrap", { protocolVersion: 2 }, 422, /`protocolVersion` must be the number 1/],
    ["/v1/bootstrap", { projectFingerprint: "/shop" }, 422, /`projectFingerprint` must be an object/],
    ["/v1/annotations", edit(), 404, /No such route/],
    ["/v1/health", {}, 405, /method/],
  ]) {
    assertRefused(await page.post(route, body), status, message, page.origin);
  }
  const longKey = { "x-idempotency-key": "k".repeat(257) };
  assertRefused(await page.post(EDIT, edit(), longKey), 422, /X-Idempotency-Key/, page.origin);
  assert.deepEqual(await stored(), []);
});

test("a body at the limit, with a BOM and a charset, is stored whole", async (t) => {
  const { world, root, page } = await setUp(t);
  const body = (exportMarkdown) => `\ufeff${JSON.stringify(edit("a", { exportMarkdown }))}`;
  const room = MAX_BODY_BYTES - Buffer.byteLength(body(""));
  const markdown = "茶".repeat(room / 3) + "x".repeat(room % 3);
  const id = await page.send("edit", body(markdown), { "content-type": "application/json; charset=utf-8" });
  assert.ok((await world.json(["show", id], { cwd: root })).exportMarkdown === markdown);
  assert.equal((await page.post(EDIT, body(`${markdown}x`))).status, 413);
});

test("edits, tokens, sessions and idempotency keys survive a kill", async (t) => {
  const { world, page, stored } = await setUp(t);
  const key = { "x-idempotency-key": "first-press" };
  const ids = await Promise.all(Array.from({ length: 40 }, (_, n) => page.send("edit", edit(`b${n}`))));
  const keyed = await page.send("edit", edit(), key);
  await world.restart("SIGKILL");

  const otherTab = await openPage(world, { origin: page.origin, workspaceId: "second" });
  assert.equal(await page.send("edit", edit(), key), keyed);
  assert.equal(await otherTab.send("edit", edit(), key), keyed);
  assertRefused(await page.post(EDIT, edit("other"), key), 409, /X-Idempotency-Key/, page.origin);
  assert.equal((await openPage(world, { origin: page.origin })).sessionId, page.sessionId);
  assert.deepEqual((await stored()).sort(), [...ids, keyed].sort());

  const elsewhere = await pageIn(world, world.project("blog"));
  assert.notEqual(await elsewhere.send("edit", edit(), key), keyed);
});

test("the log holds no token or page text, even at its most verbose", async (t) => {
  const { world, root, page } = await setUp(t, { REDLINE_LOG: "trace" });
  const id = await page.send("comment", comment("private words"));
  await page.post(EDIT, edit("a", { changes: "private words" }));
  const agent = await connectAgent(world, root);
  await agent.call("get_edit_details", { id });
  await agent.client.close();
  await stop(world.broker);

  const logs = join(world.redlineHome, "logs");
  const log = readdirSync(logs)
    .map((name) => readFileSync(join(logs, name), "utf8"))
    .join("");
  assert.match(log, new RegExp(`annotation stored id=${id}[^]*tool call[^]*stopped`));
  assert.doesNotMatch(log, new RegExp(`private words|${page.accessToken.split(".").at(-1)}`));
});
