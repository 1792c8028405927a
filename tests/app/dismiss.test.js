import assert from "node:assert/strict";
import { test } from "node:test";
import { changeSource, idsOf } from "../support/agent.js";
import { edit, pageIn } from "../support/page.js";
import { row, withEdits } from "../support/popover.js";
import { eventually } from "../support/world.js";

test("a short drag springs back, a long one dismisses either way, and Undo restores the status", async (t) => {
  const { popover, ids, agent, statusOf, hasStatus } = await withEdits(t, 3);
  const [first, second, third] = ids;
  await agent.call("acknowledge_edit", { id: second });
  const { x, width } = await popover.rect(row(first));

  await popover.grab(first, 0.35);
  assert.ok(Math.abs((await popover.rect(row(first))).x - x - width * 0.35) < 3, "it follows the pointer");
  assert.doesNotMatch(await popover.text(), /Release to dismiss/);
  await popover.release();
  await eventually(async () => assert.equal((await popover.rect(row(first))).x, x));
  assert.equal(await statusOf(first), "pending");

  await popover.grab(first, 0.45);
  await popover.shows(/Release to dismiss/);
  await popover.release();
  const undoButton = await popover.evaluate(
    (button) => button.getBoundingClientRect().y,
    await popover.find("button", "Undo"),
  );
  await popover.hasRows([second, third]);
  assert.equal((await popover.rect("button", "Undo")).y, undoButton, "Undo stays where it appeared");
  await popover.drag(second, -0.45);
  await popover.hasRows([third]);
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")), [third]);
  assert.match(await agent.refusal("resolve_edit", { id: second }), /dismissed by user/);

  await popover.press("Undo");
  await hasStatus(second, "acknowledged");
  await popover.shows(/test-agent is working/, row(second));
  await popover.press("Undo");
  await popover.hasRows(ids);
  assert.equal(await statusOf(first), "pending");
});

test("clicks, vertical movement and a change of mind never dismiss", async (t) => {
  const { popover, desktop, ids, agent } = await withEdits(t, 20);
  await popover.grab(ids[1], 0.6);
  await popover.pointer(popover.moveBy(-200));
  await popover.release();

  await popover.hover(row(ids[1]), { across: 0.1 });
  await popover.pointer({ type: "pointerDown", button: 0 }, popover.moveBy(2, 30), popover.moveBy(280, -30));
  await popover.release();

  await popover.click(row(ids[2]));
  await popover.shows(/History/);
  await popover.keys("Escape");

  await popover.rect(row(ids[2]));
  desktop.xdotool(
    "mousemove",
    "--window",
    desktop.windows()[0],
    150,
    200,
    "click",
    "--repeat",
    10,
    "--delay",
    10,
    5,
  );
  await popover.find(row(ids[19]));
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")), ids);
});

test("the X pointer dismisses by a drag that leaves the window, and by a sideways scroll", async (t) => {
  const { popover, desktop, ids, agent } = await withEdits(t, 3);
  const pointAt = async (id) => {
    const { y, height } = await popover.rect(row(id));
    desktop.xdotool("mousemove", "--window", desktop.windows()[0], 100, Math.round(y + height / 2));
    await popover.hasSelected(id);
  };
  await pointAt(ids[1]);
  desktop.xdotool("mousedown", 1, "mousemove_relative", "--", -40, 0, "mousemove_relative", "--", -300, 0);
  await popover.shows(/Release to dismiss/);
  desktop.xdotool("mouseup", 1);
  await popover.hasRows([ids[0], ids[2]]);

  await pointAt(ids[0]);
  desktop.xdotool("click", "--repeat", 6, "--delay", 1, 7);
  await popover.hasRows([ids[2]]);
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")), [ids[2]]);
});

test("a flick dismisses from a short distance", async (t) => {
  const { popover, ids, hasStatus } = await withEdits(t, 1);
  // A loaded machine cannot move a real pointer at a known speed, so these events carry their own times.
  const flick = (selector) => {
    for (const [type, clientX, value] of [
      ["pointerdown", 50, 0],
      ["pointermove", 100, 30],
      ["pointerup", 150, 60],
    ]) {
      const event = new PointerEvent(type, { bubbles: true, clientX });
      document.querySelector(selector).dispatchEvent(Object.defineProperty(event, "timeStamp", { value }));
    }
  };
  await popover.evaluate(flick, row(ids[0]));
  await hasStatus(ids[0], "dismissed");
});

test("arriving rows do not move the one under the pointer", async (t) => {
  const { world, popover, page, ids, root } = await withEdits(t, 1);
  const below = await (await pageIn(world, world.project("blog"))).send("edit", edit());
  await popover.hasRows([ids[0], below]);
  const { y } = await popover.rect(row(below));

  await popover.hover(row(below));
  const arrived = await page.send("edit", edit("hovered"));
  await popover.hasRows([ids[0], arrived, below]);
  assert.equal((await popover.rect(row(below))).y, y);

  await popover.grab(below, 0.5);
  const inNewSession = await (await pageIn(world, root)).send("edit", edit("dragged"));
  await popover.hasRows([ids[0], arrived, inNewSession, below]);
  assert.equal((await popover.rect(row(below))).y, y);
  await popover.release();
  await popover.hasRows([ids[0], arrived, inNewSession]);
});

test("a row that an agent resolves during a drag stays resolved", async (t) => {
  const { popover, ids, agent, root } = await withEdits(t, 2);
  await popover.grab(ids[0], 0.6);
  await changeSource(agent, root);
  await agent.call("resolve_edit", { id: ids[0] });
  await popover.hasRows([ids[1]]);
  await popover.release();
  await popover.press("Resolved");
  await popover.hasRows([ids[0]]);
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")), [ids[1]]);
});

test("Copy all and Dismiss all take what the search shows, and one Undo brings it back", async (t) => {
  const { popover, desktop, ids, agent, page } = await withEdits(t, 3);
  const other = await page.send("edit", edit("other"));
  await popover.fill("Search", "BUTTON1");
  await popover.hasRows([ids[1]]);
  await popover.fill("Search", "shop button padding");
  await popover.hasRows([...ids, other]);

  await popover.press("More");
  await popover.press("Copy all");
  await popover.shows(/Copied 4 annotations/);
  assert.equal(desktop.clipboard(), (await agent.call("export_all_annotations")).markdown);

  await popover.fill("Search", "other");
  await popover.hasRows([other]);
  await popover.press("More");
  await popover.press("Dismiss all");
  await popover.shows(/Nothing open matches “other”/);
  await popover.keys("Escape");
  await popover.hasRows(ids);
  await popover.press("More");
  await popover.press("Dismiss all");
  await popover.shows(/Nothing waiting[^]*Dismissed 4 annotations/);
  await popover.press("Undo");
  await popover.hasRows(ids);
});
