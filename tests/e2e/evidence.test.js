// Source context, changed files and verdicts, through the real programs and the official client.
// A stand-in answers for the page.

import assert from "node:assert/strict";
import { once } from "node:events";
import { symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { comment, edit, openPage, pageIn, sendMany, StandInTab } from "../support/page.js";
import { eventually, filesIn, rewrite, World } from "../support/world.js";

const BUTTON = `export function Button() {
  return (
    <div>
      <button id="help" className="px-4 py-2">Help</button>
      <button id="buy" className="px-4 py-2">Buy</button>
    </div>
  );
}
`;
const FILES = {
  "package.json": "{}",
  "src/Button.jsx": BUTTON,
  "src/app.css": '@import "tailwindcss";\n@theme { --color-brand: #1f6b4a; }\n',
};
const PADDING = edit().changes[0];
const COLOUR = { cssProperty: "background-color", cssValue: "#1F6B4A", tailwindClass: "bg-[#1F6B4A]" };

async function shop(t, files = FILES) {
  const world = await World.running(t);
  const root = world.project("shop", files);
  const [page, agent] = [await pageIn(world, root), await connectAgent(world, root)];
  const resolve = async (id, args) => (await agent.call("resolve_edit", { id, ...args })).results[0].evidence;
  const openTab = (padding) => StandInTab.open(world, page, { "#buy": { "padding-inline": padding } });
  return { world, root, page, agent, resolve, openTab };
}

const restyle = (root, classes) =>
  rewrite(join(root, "src/Button.jsx"), /id="buy" className=".*"/, `id="buy" className="${classes}"`);

test("details hold the real lines, and the summary names the project's token", async (t) => {
  const { world, root, page, agent } = await shop(t);
  const id = await page.send("edit", edit("buy", { changes: [PADDING, COLOUR] }));
  const [{ summary }] = (await agent.call("get_pending_edits")).annotations;
  assert.equal(
    summary,
    '<button> "Buy": padding-inline 24px (px-6); background-color #1F6B4A (token bg-brand)',
  );
  const { changes, sourceContext } = await agent.call("get_edit_details", { id });
  assert.deepEqual(changes, [PADDING, { ...COLOUR, token: "bg-brand" }]);
  const text = BUTTON.split("\n").slice(1, 8).join("\n");
  assert.deepEqual(sourceContext, { fileName: "src/Button.jsx", startLine: 2, text, located: "adjusted" });
  assert.match((await agent.call("export_all_annotations")).markdown, /token bg-brand/);
  assert.match((await world.redline(["show", id], { cwd: root })).stdout, /\n +5 +<button id="buy"/);

  const located = async (kind, body) =>
    (await agent.call("get_edit_details", { id: await page.send(kind, body) })).sourceContext.located;
  assert.equal(await located("edit", edit("buy", { source: { file: "/src/Button.jsx", line: 5 } })), "exact");
  assert.equal(await located("comment", { ...comment("Louder"), source: null }), "adjusted");
});

test("a class is named only if it has the value in the project's Tailwind theme", async (t) => {
  const changes = [{ cssProperty: "font-size", cssValue: "30px", tailwindClass: "text-[30px]" }, PADDING];
  for (const [css, size, padding] of [
    ['@import "tailwindcss";', "30px (text-3xl)", "24px (px-6)"],
    ['@import "tailwindcss";\n@theme { --spacing: 8px; }', "30px (text-3xl)", "24px (px-3)"],
    ["button { color: red }", "30px", "24px"],
  ]) {
    const { page, agent } = await shop(t, { ...FILES, "src/app.css": css });
    const id = await page.send("edit", edit("buy", { changes }));
    const details = await agent.call("get_edit_details", { id });
    assert.equal(details.summary, `<button> "Buy": font-size ${size}; padding-inline ${padding}`);
    assert.deepEqual(
      details.changes.map(({ tailwindClass }) => tailwindClass),
      ["text-[30px]", "px-6"],
    );
    const { markdown } = await agent.call("export_all_annotations");
    assert.ok(
      markdown.includes(`font-size: ${size}\n`) && markdown.includes(`inline: ${padding}\n`),
      markdown,
    );
  }
});

test("a doubtful verdict says what is missing, and resolving again measures again", async (t) => {
  const { world, root, page, agent, resolve } = await shop(t);
  const buy = { "padding-inline": "16px", "background-color": "#FFFFFF" };
  await StandInTab.open(world, page, { "#buy": buy });
  const id = await page.send("edit", edit("buy", { changes: [PADDING, COLOUR] }));
  await eventually(async () => {
    const [{ summary }] = (await agent.call("get_pending_edits")).annotations;
    assert.match(summary, /padding-inline 16px → 24px.*; background-color #FFFFFF → #1F6B4A/);
  });
  assert.match((await agent.call("export_all_annotations")).markdown, /padding-inline: 16px → 24px/);
  const first = await agent.call("resolve_edit", { id, message: "Done." });
  const observed = (padding, colour) => [
    { property: "padding-inline", asked: "24px", before: "16px", now: padding },
    { property: "background-color", asked: "#1F6B4A", before: "#FFFFFF", now: colour },
  ];
  assert.deepEqual(first.results[0].evidence, {
    verdict: "not_found",
    files: [],
    missing: ["padding-inline: asked 24px, renders 16px", "background-color: asked #1F6B4A, renders #FFFFFF"],
    observed: observed("16px", "#FFFFFF"),
    alsoChanged: 0,
    errors: [],
  });
  assert.equal(first.results[0].status, "resolved");
  assert.match(first.hint, /resolve again/);

  restyle(root, "px-60 py-2 bg-brand");
  Object.assign(buy, { "padding-inline": "240px", "background-color": "#1F6B4A" });
  const { verdict, missing } = await resolve(id);
  assert.deepEqual([verdict, missing], ["partial", ["padding-inline: asked 24px, renders 240px"]]);

  // A commit and a crash come between the arrival and the verdict.
  restyle(root, "px-6 py-2 bg-brand");
  buy["padding-inline"] = "24px";
  world.git(root, "commit", "-qam", "Restyle");
  await world.restart("SIGKILL");
  await StandInTab.open(world, page, { "#buy": buy });
  const evidence = {
    verdict: "matched",
    files: ["src/Button.jsx"],
    missing: [],
    observed: observed("24px", "#1F6B4A"),
    alsoChanged: 0,
    errors: [],
  };
  assert.deepEqual(await agent.call("resolve_edit", { id }), {
    ok: true,
    results: [{ id, status: "resolved", changed: false, evidence }],
  });
  assert.deepEqual((await agent.call("get_edit_details", { id })).evidence, evidence);
  const { stdout } = await world.redline(["show", id], { cwd: root });
  assert.match(stdout, /verdict +matched\n[^]*renders +padding-inline 16px → 24px/);

  await world.json(["reopen", id], { cwd: root });
  assert.equal((await agent.call("get_edit_details", { id })).evidence, undefined);
});

test("the files are noted before any tool returns the annotation", async (t) => {
  const { root, page, agent, resolve } = await shop(t);
  for (const tool of ["watch_edits", "get_pending_edits", "export_all_annotations", "get_edit_details"]) {
    writeFileSync(join(root, "src/Button.jsx"), BUTTON);
    const id = await page.send("edit", edit("buy", { deleted: true, rawSource: null }));
    await agent.call(tool, tool === "get_edit_details" ? { id } : {});
    rewrite(join(root, "src/Button.jsx"), /<button id="buy".*/, "");
    assert.deepEqual((await resolve(id)).files, ["src/Button.jsx"], tool);
  }
});

test("what no page has measured is unknown, with the reason and the changed files", async (t) => {
  const { world, root, page, agent, resolve } = await shop(t);
  const reasons = new Map([
    [await page.send("comment", comment("Louder")), /a comment/],
    [await page.send("edit", edit()), /no page of this app is connected/],
  ]);
  await agent.call("get_pending_edits");
  restyle(root, "px-6 py-2");
  for (const [id, reason] of reasons) {
    const { verdict, files, missing, note } = await resolve(id);
    assert.deepEqual([verdict, files, missing], ["unknown", ["src/Button.jsx"], []]);
    assert.match(note, reason);
  }

  // A page with no folder has its files noted when it is linked.
  const stray = await openPage(world, { origin: "http://shop.localhost:9" });
  const [early, late] = [await stray.send("edit", edit("help")), await stray.send("edit", edit())];
  await StandInTab.open(world, stray, { "#buy": { "padding-inline": "24px" } });
  assert.deepEqual((await resolve(early, { projectId: stray.projectId })).files, []);
  await world.json(["link", stray.origin, root]);
  await agent.call("get_pending_edits");
  restyle(root, "px-6 py-3");
  const { verdict, files } = await resolve(late);
  assert.deepEqual([verdict, files], ["matched", ["src/Button.jsx"]]);
});

test("a page that never answers gives unknown, and the check stays due across a crash", async (t) => {
  const { world, page, agent, resolve, openTab } = await shop(t);
  const id = await page.send("edit", edit());
  const silent = Object.assign(await openTab("24px"), { isSilent: true });
  const [{ verdict, note }] = await Promise.all([resolve(id), once(silent, "check")]);
  assert.equal(verdict, "unknown");
  assert.match(note, /has not answered/);

  await world.restart("SIGKILL");
  await openTab("24px");
  await eventually(async () =>
    assert.equal((await agent.call("get_edit_details", { id })).evidence.verdict, "matched"),
  );
});

test("when the tab that was asked closes, another makes the check", async (t) => {
  const { page, resolve, openTab } = await shop(t);
  const id = await page.send("edit", edit());
  await openTab("24px");
  const closing = Object.assign(await openTab("16px"), { isSilent: true });
  const [{ verdict }] = await Promise.all([resolve(id), once(closing, "check").then(() => closing.close())]);
  assert.equal(verdict, "matched");
});

test("a page's socket outlasts a ping, carries its tasks, and needs the page's token", async (t) => {
  const { world, page, resolve } = await shop(t);
  const upgrade = (token) => {
    const headers = {
      origin: page.origin,
      connection: "upgrade",
      upgrade: "websocket",
      "sec-websocket-version": "13",
      "sec-websocket-key": Buffer.alloc(16).toString("base64"),
    };
    const path = `/v1/page/socket?page=tab&token=${encodeURIComponent(token)}`;
    return request({ host: "127.0.0.1", port: world.port, path, headers, agent: false }).end();
  };
  const [refusal] = await once(upgrade("wrong"), "response");
  assert.equal(refusal.resume().statusCode, 401);

  const [, socket, head] = await once(upgrade(page.accessToken), "upgrade");
  world.onClose(() => socket.destroy());
  let received = head.toString("latin1");
  socket.on("data", (chunk) => (received += chunk.toString("latin1")));
  const has = (pattern) => eventually(() => received.match(pattern) ?? assert.fail(received));
  const maskedPing = [0x89, 0x84, 0, 0, 0, 0];
  socket.write(Buffer.concat([Buffer.from(maskedPing), Buffer.from("echo")]));
  await has(/echo/);

  const resolving = resolve(await page.send("edit", edit()));
  const number = Number((await has(/"task":"pin"[^]*"task":"check","checks":\[\{"number":(\d+)/))[1]);
  const answer = { pageId: "tab", number, finding: { is: "broken" }, errors: ["Oops"] };
  for (const bad of [{ finding: { is: "matched" } }, { errors: ["x".repeat(200_000)] }]) {
    assert.equal((await page.post("/v1/page/check", { ...answer, ...bad })).status, 422);
  }
  await page.post("/v1/page/check", answer);
  assert.deepEqual((await resolving).missing, ["the page is broken: Oops"]);
});

test("200 doubtful verdicts fit one answer, and the details have each whole", async (t) => {
  const { world, root, page, agent } = await shop(t);
  await sendMany(page, "item", 200);
  const ids = idsOf(await world.json(["list"], { cwd: root }));
  assert.equal(ids.length, 200);
  const names = Array.from({ length: 30 }, (_, number) => `src/${"long-".repeat(20)}${number}.css`);
  world.folder("shop", Object.fromEntries(names.map((name) => [name, "a {}"])));
  const tab = await StandInTab.open(world, page);
  tab.overrides = { finding: { is: "broken" }, errors: Array(20).fill("é".repeat(1000)) };

  // `call` asserts the answer's size.
  const { results, hint } = await agent.call("resolve_edit", { ids });
  assert.deepEqual(
    results.map(({ id }) => id),
    ids,
  );
  assert.match(hint, /cut to fit/);
  await eventually(async () => {
    const { evidence } = await agent.call("get_edit_details", { id: ids.at(-1) });
    assert.deepEqual([evidence.verdict, evidence.errors.length, evidence.files.length], ["not_found", 5, 20]);
  });
});

test("in a repository of 50,000 files, the changed ones are named and few are copied", async (t) => {
  const world = await World.running(t);
  const root = world.project("shop", { ".gitignore": "" });
  const others = Array.from({ length: 50_000 }, (_, number) => [
    `packages/part${number % 250}/src/module${number}.js`,
    `export const value = ${number}; // ${"padding ".repeat(50)}\n`,
  ]);
  world.folder("shop", Object.fromEntries(others));
  const app = world.folder("shop/apps/web", { ...FILES, "locales/en.json": '{ "buy": "Buy" }' });
  const [page, agent] = [await pageIn(world, app), await connectAgent(world, root)];
  const id = await page.send("edit", edit());
  // No answer waits long for the files, so on a slow machine the first may come without them.
  await eventually(async () => assert.ok((await agent.call("get_edit_details", { id })).sourceContext));

  restyle(app, "px-6 py-2");
  world.folder("shop/apps/web", { "locales/en.json": '{ "buy": "Order" }', "src/Wide.css": "a {}" });
  const { files } = (await agent.call("resolve_edit", { id })).results[0].evidence;
  assert.deepEqual(files.toSorted(), [
    "apps/web/locales/en.json",
    "apps/web/src/Button.jsx",
    "apps/web/src/Wide.css",
  ]);
  const stored = Object.values(filesIn(world.redlineHome)).join();
  assert.ok(new Set(stored.match(/value = \d+;/g)).size <= 2000);
});

test("work in a worktree is unknown until a page has it, when the agent runs in it or names it", async (t) => {
  const { world, root, page, agent, resolve, openTab } = await shop(t);
  const worktree = join(root, ".claude/worktrees/fix");
  world.git(root, "worktree", "add", "-q", worktree);
  await openTab("16px");
  const id = await page.send("edit", edit());
  await agent.call("get_pending_edits");
  restyle(worktree, "px-6 py-2");

  const unnamed = await resolve(id);
  assert.deepEqual([unnamed.verdict, unnamed.files], ["not_found", []]);
  const named = await resolve(id, { root: worktree });
  assert.deepEqual([named.verdict, named.files], ["unknown", ["src/Button.jsx"]]);
  assert.match(named.note, /a worktree that the page does not serve/);
  const inside = await connectAgent(world, join(worktree, "src"));
  const { projectId } = page;
  assert.match((await inside.call("get_edit_details", { id, projectId })).sourceContext.text, /px-6/);
  assert.deepEqual((await inside.call("resolve_edit", { id, projectId })).results[0].evidence, named);

  await openTab("24px");
  await eventually(async () =>
    assert.equal((await agent.call("get_edit_details", { id })).evidence.verdict, "matched"),
  );

  const stranger = world.project("other", FILES);
  for (const tool of ["get_edit_details", "resolve_edit"]) {
    assert.match(await agent.refusal(tool, { id, root: stranger }), /`root` .* no worktree of shop/);
    for (const wrong of [world.home, "/", "fix", join(root, "nowhere")]) {
      assert.match(await agent.refusal(tool, { id, root: wrong }), /`root` .* not a project's folder/);
    }
  }
});

test("a path outside the project, a symlink out of it, and .env are never read", async (t) => {
  const secret = 'export default () => <button id="buy" className="px-4 py-2">Buy</button>; // hunter2';
  const files = { "package.json": "{}", ".env": secret, ".gitignore": "local.jsx", "local.jsx": secret };
  const { world, root, page, agent } = await shop(t, files);
  const outside = join(world.folder("private", { "Button.jsx": secret }), "Button.jsx");
  symlinkSync(outside, join(root, "Out.jsx"));
  symlinkSync(join(root, ".env"), join(root, "Env.jsx"));
  for (const file of [outside, "../private/Button.jsx", "Out.jsx", "Env.jsx", ".env", "local.jsx"]) {
    const id = await page.send("edit", edit("buy", { source: { file, line: 1 }, rawSource: null }));
    assert.equal((await agent.call("get_edit_details", { id })).sourceContext, undefined, file);
    const { evidence } = (await agent.call("resolve_edit", { id })).results[0];
    assert.deepEqual([evidence.verdict, evidence.files], ["unknown", []], file);
  }
  assert.doesNotMatch(Object.values(filesIn(world.redlineHome)).join(), /hunter2/);
});

test("an edit that is sent again reopens only after a doubtful verdict", async (t) => {
  const { page, agent, resolve, openTab } = await shop(t);
  const tab = await openTab("16px");
  const statusAfterResend = async (id) => {
    assert.equal(await page.send("edit", edit()), id);
    return (await agent.call("get_edit_details", { id })).status;
  };
  const id = await page.send("edit", edit());
  await resolve(id);
  assert.equal(await statusAfterResend(id), "pending");
  tab.elements["#buy"]["padding-inline"] = "24px";
  await resolve(id);
  assert.equal(await statusAfterResend(id), "resolved");
});
