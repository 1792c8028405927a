import assert from "node:assert/strict";
import { test } from "node:test";
import { changeSource, idsOf } from "../support/agent.js";
import { StandInTab } from "../support/page.js";
import { row, withApp, withEdits } from "../support/popover.js";
import { applyHalf, stage } from "../support/scene.js";
import { eventually } from "../support/world.js";

test("a resolved row shows its verdict, the agent's message and the diff", async (t) => {
  const { world, popover } = await withApp(t);
  const scene = await stage(world);
  const { ids, agent } = scene;
  await applyHalf(scene);
  await popover.keys("Control+2");
  await popover.shows(/Applied[^]*New headline in Hero\./, row(ids.text));
  await popover.shows(/Partly applied[^]*asked #2F855A, renders #1F6B4A\s+Ask again/, row(ids.style));

  await popover.click(row(ids.text));
  await popover.shows(
    /The running page shows this change[^]*Now\s+Plants that love you back[^]*Agent\s+now\s+New headline in Hero\./,
    "main",
  );
  assert.deepEqual(
    [(await popover.text(".diff del")).trim(), (await popover.text(".diff ins")).trim()],
    ["Plants that forgive you", "Plants that love you back"],
  );
  await popover.keys("Escape");
  await popover.click(row(ids.style));
  await popover.shows(/background-color: asked #2F855A, renders #1F6B4A/, ".outcome");
  await popover.shows(/padding-inline\s+20px → 32px\s+The page has 32px/, "[aria-label=Styles]");
  await popover.keys("Escape");

  await popover.click(`${row(ids.style)} .row-button`);
  await popover.hasRows([ids.text]);
  assert.equal((await agent.call("get_edit_details", { id: ids.style })).status, "pending");
});

test("an unchecked edit says why, and a late doubt notifies and shows the page's errors as text", async (t) => {
  const { world, desktop, popover, root, page, agent, ids } = await withEdits(t, 1);
  const notifications = await desktop.notifications();
  await changeSource(agent, root);
  await agent.call("resolve_edit", { ids });
  await popover.keys("Control+2");
  await popover.shows(/Not checked/, row(ids[0]));
  await popover.click(row(ids[0]));
  await popover.shows(/Not checked: no page of this app is connected/, ".outcome");

  const tab = await StandInTab.open(world, page, { "#button0": { "padding-inline": "16px" } });
  tab.overrides = { errors: ["TypeError: <b>cart</b> is undefined"] };
  await popover.shows(/1 new error in the page\s+TypeError: <b>cart<\/b> is undefined/, ".outcome");
  await popover.shows(/Not on the page/, ".outcome .status-tag");
  const doubt = {
    title: "The page does not show 1 edit as asked",
    body: "Buy: padding-inline: asked 24px, renders 16px",
  };
  await eventually(() => assert.deepEqual(notifications(), [doubt]));

  tab.elements["#button0"]["padding-inline"] = "24px";
  tab.alsoChanged = 3;
  await agent.call("resolve_edit", { ids });
  await popover.shows(/3 other elements changed in the same way/, ".outcome[data-tone=good]");
});

test("the user answers an agent's question, and a draft outlasts leaving the screen", async (t) => {
  const { popover, agent, ids } = await withEdits(t, 1);
  const [id] = ids;
  const { cursor } = await agent.call("watch_edits");
  await agent.call("acknowledge_edit", { id });
  await agent.call("reply_to_edit", { id, message: "Which <i>blue</i>?" });
  await popover.shows(/Needs your answer[^]*Which <i>blue<\/i>\?/, row(id));

  await popover.click(row(id));
  await popover.fill("Reply", "The logo's");
  await popover.keys("Escape");
  await popover.click(row(id));
  await popover.press("Send");
  assert.deepEqual(idsOf(await agent.call("watch_edits", { cursor, timeoutSeconds: 600 })), [id]);
  await popover.shows(/Which <i>blue<\/i>\?\s+You.*\s+.*\s*The logo's/, "[aria-label=Comments]");
  await popover.shows(/Waiting/, ".outcome .status-tag");
});

test("questions and doubtful verdicts notify, a burst once, and not when switched off", async (t) => {
  const { world, desktop, popover } = await withApp(t);
  const notifications = await desktop.notifications();
  const scene = await stage(world);
  const ask = (id, message) => scene.agent.call("reply_to_edit", { id, message });
  const has = (expected) => eventually(() => assert.deepEqual(notifications(), expected));

  await Promise.all([ask(scene.ids.move, "Last <b>always</b>?"), applyHalf(scene)]);
  const burst = {
    title: "2 edits need you",
    body: "Parlour palm $28: Last &lt;b&gt;always&lt;/b&gt;?\nFind your plant: background-color: asked #2F855A, renders #1F6B4A",
  };
  await has([burst]);

  const toggle = async (isOn) => {
    await popover.click("[role=switch]", "Notifications");
    await popover.find(`[role=switch][aria-checked=${isOn}]`, "Notifications");
  };
  await popover.keys("Control+,");
  await toggle(false);
  await ask(scene.ids.move, "Unheard?");
  await toggle(true);
  await ask(scene.ids.comment, "Which grey?");
  await has([burst, { title: "Your agent has a question", body: "Delivery and returns: Which grey?" }]);
});
