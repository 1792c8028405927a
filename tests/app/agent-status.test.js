import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { leaveStuck } from "../support/agent.js";
import { edit } from "../support/page.js";
import { row, withApp, withEdits } from "../support/popover.js";
import { agentStatus, sentence, StandIn } from "../support/stand-in.js";
import { eventually } from "../support/world.js";

const PROJECTS = ".heading[aria-label=shop]";

test("the window and the tray show a project's agent, copy its prompt, and pause it", async (t) => {
  const { world, desktop, popover, agent, ids } = await withEdits(t, 1);
  async function bothSay(words) {
    await popover.shows(new RegExp(`shop\\s+${words.replace(",", " ·")}`, "i"), PROJECTS);
    await eventually(async () => assert.ok((await desktop.trayLabels()).includes(`shop: ${words}`)));
  }
  await bothSay("test-agent is idle");
  await popover.press("Copy prompt");
  await eventually(() => assert.equal(`${desktop.clipboard()} (1 new)`, sentence(1)));

  await popover.press("Pause shop");
  await bothSay("paused, test-agent is idle");
  const watching = agent.call("watch_edits", { claim: true, timeoutSeconds: 600 });
  await bothSay("paused, test-agent is listening");
  await desktop.chooseInTray("Resume");
  assert.equal((await watching).annotations[0].id, ids[0]);
  await bothSay("test-agent is working");
  await agent.client.close();
  await bothSay("no agent");
  assert.equal((await agentStatus(world)).paused, false);
});

test("an edit that agents have left undone shows as stuck, until the user asks again", async (t) => {
  const { world, root, popover, agent, ids } = await withEdits(t, 1);
  await leaveStuck(world, agent, root);
  await popover.shows(/Stuck/, row(ids[0]));
  await popover.click(row(ids[0]));
  await popover.shows(/An agent has left it undone/);
  await popover.press("Ask again");
  await eventually(async () => assert.equal((await agentStatus(world)).stuck, 0));
});

test("of several listeners, the one that the user picks is woken", async (t) => {
  const { world, root, page, popover, agent, ids } = await withEdits(t, 1);
  await agent.call("dismiss_edit", { ids });
  const older = await (await StandIn.start(world, "cursor", root)).listen();
  const newer = await (await StandIn.start(world, "claude-code", root)).listen();
  await popover.shows(/claude-code is listening/, PROJECTS);
  await popover.press("2 listening in shop");
  await popover.click("[role^=menuitem]", "cursor,");
  await popover.shows(/cursor is listening/, PROJECTS);
  await page.send("edit", edit());
  assert.equal((await older.nextEnd()).wake, sentence(1));
  await popover.shows(/cursor was woken/, PROJECTS);
  assert.deepEqual(newer.ended, []);
});

test("an agent's switch installs its hook, and goes off with its entry", async (t) => {
  const { world, popover } = await withApp(t);
  const hooks = join(world.folder(".codex"), "hooks.json");
  await popover.press("Set up agents");
  await popover.press("Redline in Codex");
  await popover.shows(/no prompt from you/);
  assert.ok(!existsSync(hooks));
  await popover.press("Wake Codex on Send");
  await popover.shows(/Trust the hook/);
  assert.match(readFileSync(hooks, "utf8"), /wait --hook codex/);
  await popover.press("Redline in Codex");
  await eventually(() => assert.ok(!existsSync(hooks)));
});
