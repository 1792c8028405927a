// Replays request bodies and checks that each reads back right: the project's own fixtures,
// and every JSON file under the folder that REDLINE_CAPTURES names.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { test } from "node:test";
import { connectAgent } from "../support/agent.js";
import { http, openPage } from "../support/page.js";
import { CHECKOUT, World } from "../support/world.js";

/** Captured bodies have this in place of the folder that they were recorded in. */
const RECORDED_ROOT = "/home/dev/shop";
const FIXTURES = join(CHECKOUT, "tests/fixtures");
const FOLDERS = [FIXTURES, process.env.REDLINE_CAPTURES]
  .filter(Boolean)
  .map((folder) => resolve(CHECKOUT, folder));

const parse = (text) =>
  JSON.parse(text, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));

/** The test's own reading of a source path, to check Redline's against. */
const inProject = (sent, root) =>
  decodeURI(sent.replace(root, "").replace(/^\/\[project\]\/|^.*\)\/\.\/|^\//, ""));

function filesIn(value) {
  if (value === null || typeof value !== "object") return [];
  return [value.file, value.fileName, ...Object.values(value).flatMap(filesIn)].filter(Boolean);
}

function withProjectPaths(value, root) {
  return JSON.parse(JSON.stringify(value), (key, field) => (key === "file" ? inProject(field, root) : field));
}

function checkPlaces(body, details, root) {
  const element = { ...body.element };
  delete element.contextHtml;
  assert.deepEqual(details.element, element);
  assert.equal(details.extra?.element?.contextHtml, body.element.contextHtml);
  assert.deepEqual(details.extra?.authoredProps, body.authoredProps);
  assert.deepEqual(details.reactStack, withProjectPaths(body.reactStack, root));

  const source = body.rawSource ?? body.source;
  const expectedSource = source && {
    fileName: inProject(source.file ?? source.fileName, root),
    lineNumber: source.line ?? source.lineNumber ?? null,
    columnNumber: source.column ?? source.columnNumber ?? null,
  };
  assert.deepEqual(details.source, expectedSource);
  assert.equal(details.scope, ["instance", "component"].includes(body.type) ? body.type : undefined);
  const site = body.callSiteSource;
  assert.equal(details.callSite, site ? `${inProject(site.file, root)}:${site.line}` : undefined);
}

function checkRequest(body, details, markdown, root) {
  assert.match(details.summary, new RegExp(`^<${body.element.tagName}>[^\\p{Cc}\\u202a-\\u202e]+$`, "u"));
  assert.equal(details.commentText, body.commentText);
  const thread = (body.replies ?? []).map(({ text, createdAt }) => ({
    author: "user",
    text,
    at: new Date(createdAt).toISOString(),
  }));
  assert.deepEqual(details.thread, thread);
  if (body.deleted) {
    assert.deepEqual(
      [details.deleted, details.changes, details.textChange, details.moveIntent],
      [true, [], null, null],
    );
    assert.match(details.exportMarkdown, /^deleted: /m);
    return;
  }
  assert.deepEqual(details.changes, body.changes ?? []);
  for (const { cssProperty, cssValue, tailwindClass } of details.changes) {
    assert.equal(details.summary.includes(`${cssProperty} ${cssValue}`), cssValue !== "");
    // The project has no Tailwind.
    assert.ok(!details.summary.includes(`(${tailwindClass})`), details.summary);
    assert.equal(markdown.includes(`- ${cssProperty}: ${cssValue}`), cssValue !== "");
  }
  assert.deepEqual(details.textChange, body.textChange ?? null);
  if (body.textChange) assert.ok(markdown.includes(body.textChange.newText.split("\n")[0]));

  if (body.moveChange) {
    for (const end of ["from", "to"]) {
      const { parent, placement } = details.moveIntent[end];
      assert.deepEqual(
        [parent.selector, placement.before?.selector ?? null, placement.after?.selector ?? null],
        ["Parent", "SiblingBefore", "SiblingAfter"].map((role) => body.moveChange[`${end}${role}Selector`]),
      );
    }
  } else {
    assert.deepEqual(details.moveIntent, withProjectPaths(body.moveIntent ?? null, root));
  }
  assert.deepEqual(details.movePlan, body.movePlan && withProjectPaths(body.movePlan, root));
  if (details.moveIntent) {
    for (const document of [details.exportMarkdown, markdown]) assertMoves(document, 1);
  } else if (body.exportMarkdown) {
    assert.equal(details.exportMarkdown, body.exportMarkdown);
    // Only a multi-selection's Markdown names its other elements.
    for (const [, selector] of body.exportMarkdown.matchAll(/^path: (.*)$/gm))
      assert.ok(markdown.includes(selector));
  } else {
    assert.match(details.exportMarkdown, /^styles:$/m);
  }
}

function assertMoves(markdown, count) {
  assert.equal(markdown.split("=== LAYOUT MOVE PLAN ===").length, 2);
  const block =
    /^moved:\nid: (\S+)\ntype: \w+\n(?:.*\n)*?current_anchor: .+\ntarget_anchor: .+\n(?:.*\n)*? {2}- /gm;
  const ids = [...markdown.matchAll(block)].map(([, id]) => id);
  assert.deepEqual([ids.length, new Set(ids).size], [count, count]);
}

for (const folder of FOLDERS) {
  test(`bodies in ${relative(CHECKOUT, folder)} read back right`, async (t) => {
    const world = await World.running(t);
    const root = world.project("shop");
    const { origin } = await world.devServer(root);
    const agent = await connectAgent(world, root);
    const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".json"));
    assert.ok(names.length > 0, `${folder} holds no JSON files`);
    let moves = 0;

    for (const name of names.sort()) {
      await t.test(name, async () => {
        const text = readFileSync(join(folder, name), "utf8").replaceAll(RECORDED_ROOT, root);
        const body = parse(text);
        if (body.projectFingerprint) {
          const { body: grant } = await http(world, "/v1/bootstrap", { headers: { origin }, body: text });
          assert.equal(grant.projectId, (await agent.call("get_pending_edits")).project.id);
          return;
        }
        world.folder("shop", Object.fromEntries(filesIn(body).map((file) => [inProject(file, root), ""])));
        const { sessionId, send } = await openPage(world, { origin, workspaceId: name });
        const type = "commentText" in body ? "comment" : "edit";
        const id = await send(type, text);

        const whole = await world.json(["show", id], { cwd: root });
        const { markdown } = await agent.call("export_all_annotations", { sessionId });
        assert.deepEqual([whole.type, whole.status, whole.sessionId], [type, "pending", sessionId]);
        checkPlaces(body, whole, root);
        checkRequest(body, whole, markdown, root);
        if (whole.moveIntent) moves += 1;

        const details = await agent.call("get_edit_details", { id });
        if (details.truncated)
          assert.deepEqual([details.summary, details.changes], [whole.summary, whole.changes]);
        else assert.deepEqual(details, whole);
      });
    }

    await t.test("one export holds each move once", async () => {
      const { markdown } = await world.json(["export"], { cwd: root });
      if (moves > 0) assertMoves(markdown, moves);
      else assert.doesNotMatch(markdown, /^moved:/m);
    });
  });
}
