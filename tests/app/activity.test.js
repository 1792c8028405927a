import assert from "node:assert/strict";
import { test } from "node:test";
import { connectAgent } from "../support/agent.js";
import { withApp } from "../support/popover.js";
import { SLOPPY_SERVER } from "../support/rpc.js";

test("Activity shows native and wrapped calls as they happen, for each period", async (t) => {
  const { world, popover } = await withApp(t);
  await popover.press("More");
  await popover.press("Activity");
  await popover.shows(/No calls in the last hour/);

  const agent = await connectAgent(world, world.project("shop"));
  const xcode = await connectAgent(world, world.home, {
    args: ["wrap", "--name", "<b>x</b>", "--", ...SLOPPY_SERVER],
  });
  await agent.call("get_pending_edits");
  await popover.shows(/1 call\s+0 errors/);
  await xcode.callTool("build", {});
  await xcode.callTool("build", { isError: true });

  for (const period of ["Hour", "Day", "Month"]) {
    await popover.press(period);
    await popover.find("[aria-pressed=true]", period);
    await popover.shows(/3 calls\s+1 error/);
    const took = String.raw`(\s+[\d.]+ m?s){2}`;
    await popover.shows(
      new RegExp(
        String.raw`^<b>x</b>.*\s+build\s+2\s+1${took}\s+redline.*\s+get_pending_edits\s+1\s+0${took}`,
      ),
      "[aria-label=Tools]",
    );
    assert.match(await popover.text(".recent-calls li"), /^build test-agent\s+error/);
  }
  await popover.keys("Escape");
  await popover.find("[role=searchbox]");
});
