import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Desktop } from "../support/desktop.js";
import { comment, edit, pageIn, sendMany } from "../support/page.js";
import { Popover, row, withApp, withEdits } from "../support/popover.js";
import { stage } from "../support/scene.js";
import { eventually, World } from "../support/world.js";

test("rows are grouped and live, and each kind has its detail", async (t) => {
  const { world, popover, desktop } = await withApp(t);
  const { ids, agent } = await stage(world);
  await popover.find(".fold[title$='localhost:5173 · Chrome']", "plant-shop");
  await popover.find(".fold[title$='localhost:3000 · Safari']", "care-guide");
  await popover.shows(/claude-code is working/, row(ids.style));
  await popover.find(
    row(ids.gap),
    "Light Water Soil, Sidebar, gap 12px, src/components/Sidebar.tsx line 21, Waiting, now, care-guide",
  );

  const details = {
    move: /From\s+before “pilea”\s+To\s+after “zebra”/,
    comment: /Quieter, please[^]*Maybe the muted grey/,
    deletion: /Remove this element from the source/,
    style:
      /padding-inline\s+20px → 32px\s+background-color[^]*Component stack\s+Button[^]*Hero[^]*Taken by claude-code/,
  };
  for (const [kind, expected] of Object.entries(details)) {
    await popover.keys("Control+1");
    await popover.click(row(ids[kind]));
    await popover.shows(expected, "main");
    if (kind !== "style") await popover.press("Back");
  }
  assert.deepEqual([await popover.text("del"), await popover.text("ins")], ["Find", "Meet"]);
  const swatches = () =>
    [...document.querySelectorAll(".swatch")].map((it) => getComputedStyle(it).backgroundColor);
  assert.deepEqual(await popover.evaluate(swatches), ["rgb(31, 107, 74)", "rgb(47, 133, 90)"]);

  await popover.press("Copy as Markdown");
  await popover.shows(/Copied as Markdown/);
  assert.match(desktop.clipboard(), new RegExp(`${ids.style}[^]*px-8`));
  await agent.call("resolve_edit", { id: ids.style, message: "Used the brand token" });
  await popover.shows(/Used the brand token[^]*Resolved by claude-code/, "main");
});

test("a closed one that is sent again says so, and Ask again wakes the agent", async (t) => {
  const { popover, ids, page, agent, hasStatus } = await withEdits(t, 1);
  await popover.click(row(ids[0]));
  await popover.press("Resolve");
  await hasStatus(ids[0], "resolved");
  await popover.press("Back");
  await popover.press("Resolved");
  await page.send("edit", edit("button0"));
  await popover.shows(/Stays resolved/, row(ids[0]));

  const watch = agent.call("watch_edits", { timeoutSeconds: 600 });
  await popover.click(row(ids[0]));
  await popover.shows(/You sent it again after it was closed/);
  await popover.press("Ask again");
  assert.equal((await watch).annotations[0].id, ids[0]);
});

test("the keyboard alone reviews, searches, dismisses and undoes", async (t) => {
  const { popover, desktop, ids, hasStatus, statusOf } = await withEdits(t, 4);
  await popover.hasRows(ids);
  await popover.hasSelected(ids[0]);
  await popover.keys("End", "Up", "Up");
  await popover.hasSelected(ids[1]);
  assert.equal(
    await popover.evaluate(() => document.activeElement.getAttribute("aria-activedescendant")),
    ids[1],
  );

  await popover.keys("Delete", "Backspace");
  await popover.hasRows([ids[0], ids[3]]);
  await popover.hasSelected(ids[3]);
  await popover.keys("Control+z");
  await hasStatus(ids[2], "pending");

  await popover.keys("Control+3");
  await popover.hasRows([ids[1]]);
  await popover.keys("Control+r");
  await popover.shows(/Nothing dismissed/);

  await popover.keys("Control+1", "n", "2", "x", "Backspace");
  await popover.hasRows([ids[2]]);
  await popover.keys("Control+a", "Backspace", "Backspace");
  await popover.hasRows(ids);
  assert.equal(await statusOf(ids[0]), "pending");

  await popover.keys("Down", "Enter");
  await popover.shows(/Buy\s+2 of 4/, ".screen-header");
  await popover.keys("Control+Enter");
  await hasStatus(ids[1], "resolved");
  await popover.keys("Escape");
  await popover.hasSelected(ids[2]);

  await eventually(async () => {
    await popover.keys("Tab");
    assert.match(await popover.evaluate(() => document.activeElement.ariaLabel), /^Choose an agent/);
  });
  await popover.keys("Enter");
  await popover.find("[role=menuitem][data-highlighted]", "Claude Code");
  await popover.keys("Escape");
  await eventually(async () => assert.equal(await popover.text("[role=menu]"), ""));
  await desktop.windowIs("shown");
  await popover.keys("Escape");
  await desktop.windowIs("hidden");
});

test("a resting pointer does not take the selection from the keys", async (t) => {
  const { popover, ids } = await withEdits(t, 30);
  await popover.click(row(ids[3]));
  await popover.shows(/History/);
  await popover.keys("Control+,");
  await popover.shows(/Launch at login/);
  await popover.keys("Escape");
  await popover.rect(row(ids[0]));
  await popover.keys("End");
  await popover.rect(row(ids[28]));
  await popover.pointer(popover.moveBy(0));
  await popover.hasSelected(ids[29]);
  await popover.hover(row(ids[27]));
  await popover.hasSelected(ids[27]);
});

test("page text stays text, and the page can reach nothing but the app's commands", async (t) => {
  const { popover, page } = await withEdits(t, 1);
  const markup = `<img src=x onerror="document.title='run'"><b>bold</b>`;
  const hostile = {
    element: { tagName: markup, domSelector: markup, targetHtml: markup, textPreview: markup },
    source: { file: markup },
    reactStack: [{ name: markup, file: markup }],
  };
  const changes = [{ cssProperty: markup, cssValue: "red; background: url(x)", tailwindClass: markup }];
  const textChange = { originalText: markup, newText: `\u202e${markup}` };
  for (const [kind, body] of [
    ["edit", edit("a", { ...hostile, changes, textChange })],
    ["comment", { ...comment(`\u202e${markup}`), ...hostile }],
  ]) {
    await popover.click(row(await page.send(kind, body)));
    await popover.shows(/\\u\{202e\}<img src=x/, "main");
    const found = () => [document.title, document.querySelectorAll("img, b, .swatch").length];
    assert.deepEqual(await popover.evaluate(found), ["Redline", 0]);
    await popover.press("Back");
  }

  const violated = () =>
    new Promise((found) => {
      document.addEventListener("securitypolicyviolation", (event) => found(event.effectiveDirective));
      document.body.append(
        Object.assign(document.createElement("script"), { text: "document.title = 'run'" }),
      );
    });
  assert.match(await popover.evaluate(violated), /^script-src/);
  const call = (command) => window.__TAURI_INTERNALS__.invoke(command).then(() => "allowed", String);
  for (const command of ["plugin:autostart|is_enabled", "plugin:app|version"]) {
    assert.match(await popover.evaluate(call, command), /not allowed/);
  }
});

test("the editor gets the file and line, and a failure says what to do", async (t) => {
  const world = World.stopped(t);
  await Desktop.start(world);
  const script = `#!/bin/sh\necho "$1" >"$HOME/opened"\n`;
  const tools = world.folder("tools", { "xdg-open": script, zed: "" });
  chmodSync(join(tools, "xdg-open"), 0o755);
  const popover = await Popover.launch(world, { env: { PATH: `${tools}:${process.env.PATH}` } });
  const root = world.project("my shop");
  const page = await pageIn(world, root);
  const opened = (expected) =>
    eventually(() => assert.equal(readFileSync(join(world.home, "opened"), "utf8").trim(), expected));

  const id = await page.send("edit", edit());
  for (const [editor, expected] of [
    ["VS Code", `vscode://file${encodeURI(root)}/src/Button.jsx:8:5`],
    ["System", `${root}/src/Button.jsx`],
  ]) {
    await popover.keys("Control+,");
    await popover.press(editor);
    await popover.find("[aria-pressed=true]", editor);
    await popover.press("Back");
    await popover.click(row(id));
    await popover.press("Open in editor");
    await opened(expected);
  }

  await popover.press("Back");
  await popover.click(row(await page.send("edit", edit("gone", { source: { file: "src/Gone.jsx" } }))));
  await popover.press("Open in editor");
  await popover.shows(/The project has no file src\/Gone\.jsx/, "[role=alert]");
});

test("of ten thousand rows, only those in view are in the page", async (t) => {
  const { world, desktop, popover, page, root } = await withEdits(t, 1);
  // Most arrive while it is hidden, which is quicker, and the rest as a burst that it has to keep up with.
  await popover.keys("Escape");
  await sendMany(page, "hidden", 9_499);
  await desktop.chooseInTray("Open");
  await sendMany(page, "shown", 500);
  const all = (await world.json(["list"], { cwd: root })).annotations.map(({ id }) => id);
  await popover.shows(/Open\s+10,000/);
  await popover.find("[aria-setsize='10000']");

  await popover.keys("End");
  await popover.hasSelected(all.at(-1));
  await popover.evaluate(() => document.querySelector("[role=treegrid]").scrollTo(0, 48 * 5_000));
  await popover.find(row(all[5_000]));
  assert.ok((await popover.rows()).length < 40);

  await popover.press("More");
  await popover.press("Dismiss all");
  await popover.shows(/Dismissed 10,000 annotations/);
  await popover.press("Undo");
  await popover.shows(/Open\s+10,000/);
});
