// Writing a reply in the real window.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertHasMockUp, mockUp } from "../support/pictures.js";
import { row, withEdits } from "../support/popover.js";
import { eventually } from "../support/world.js";

const draft = () => document.querySelector("textarea").value;

test("letters go to the reply, a typo dismisses nothing, and resolving can be undone", async (t) => {
  const { popover, agent, ids } = await withEdits(t, 3);
  await popover.click(row(ids[0]));
  await popover.shows(/History/);
  await popover.keys(
    "Backspace",
    "m",
    "a",
    "k",
    "Backspace",
    "Backspace",
    "Backspace",
    "Backspace",
    "a",
    "Shift+Enter",
    "b",
  );
  assert.equal(await popover.evaluate(draft), "a\nb");
  assert.ok((await popover.rect("textarea")).height > 30, "the field grows");
  await popover.keys("Escape");
  await popover.shows(/Draft/, row(ids[0]));

  await agent.client.close();
  await popover.click(row(ids[0]));
  await popover.press("Send");
  await popover.shows(/Saved\. No agent is here/, "footer");
  await popover.keys("Backspace", "Escape");
  await popover.hasRows(ids);
  assert.doesNotMatch(await popover.text(), /Draft|Dismissed \d/);

  await popover.keys("Control+Enter");
  await popover.shows(/Resolved 1 annotation/);
  await popover.hasRows(ids.slice(1));
  await popover.keys("Control+z");
  await popover.hasRows(ids);
});

test("a pasted or dropped mock-up reaches the agent", async (t) => {
  const { world, desktop, popover, agent, ids } = await withEdits(t, 2);
  const files = world.folder("files", { "mock.png": mockUp(), "notes.txt": "No picture" });
  await popover.click(row(ids[0]));
  await popover.fill("Reply", "Like this");
  await desktop.copyPicture(join(files, "mock.png"));
  await popover.keys("Control+v");
  await popover.find("button", "Remove picture 1");
  await popover.keys("Enter");
  await popover.find(".message img");
  await assertHasMockUp(agent, ids[0], "Like this");

  await popover.press("Next");
  await popover.shows(/2 of 2/);
  await desktop.dragFileToWindow(join(files, "notes.txt"));
  await popover.shows(/Notes\.txt is not a PNG, JPEG or WebP picture/i, "[role=alert]");
  await desktop.dragFileToWindow(join(files, "mock.png"));
  await popover.find("button", "Remove picture 1");
  await popover.fill("Reply", "Or this");
  await popover.keys("Enter");
  await popover.find(".message img");
  await assertHasMockUp(agent, ids[1], "Or this");
});

test("a window that has long been hidden gives back its web view, and keeps drafts", async (t) => {
  const { world, desktop, popover, agent, ids } = await withEdits(t, 1);
  writeFileSync(join(world.redlineHome, "settings.toml"), "welcomed = true\nfree_window_after = 1\n");
  await popover.click(row(ids[0]));
  await popover.fill("Reply", "Kept");
  const { pid } = await world.json(["status"]);
  assert.equal(desktop.webProcessesOf(pid), 1);
  desktop.focusElsewhere();
  await eventually(() => assert.equal(desktop.webProcessesOf(pid), 0));

  await desktop.chooseInTray("Open");
  await desktop.windowIs("shown");
  // WebDriver's session has ended with the web view. Return opens the details, and with a letter sends the draft.
  await eventually(async () => {
    desktop.xdotool("key", "--delay", 300, "Return", "s", "Return");
    assert.match((await agent.call("get_edit_details", { id: ids[0] })).thread[0].text, /Kept/);
  });
});
