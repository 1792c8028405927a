import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { Desktop } from "../support/desktop.js";
import { edit, http, openPage } from "../support/page.js";
import { Popover, row, THEMES } from "../support/popover.js";
import { applyHalf, stage } from "../support/scene.js";
import { World } from "../support/world.js";

for (const [theme, env] of Object.entries(THEMES)) {
  test(`every screen passes axe's WCAG AA rules in ${theme}`, async (t) => {
    const world = World.stopped(t);
    await Desktop.start(world);
    world.folder(".cursor", { "mcp.json": "nope" });
    const popover = await Popover.launch(world, { env });
    const isDark = () => matchMedia("(prefers-color-scheme: dark)").matches;
    assert.equal(await popover.evaluate(isDark), theme === "dark");
    await popover.evaluate(`function () { ${axe.source} }`);
    const audit = async () => {
      const { violations } = await window.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] });
      return violations.flatMap(({ nodes }) => nodes.map((node) => `${node.target}: ${node.failureSummary}`));
    };
    async function check(shown) {
      await popover.shows(shown);
      await popover.rect("footer");
      assert.deepEqual(await popover.evaluate(audit), []);
    }

    await check(/Welcome/);
    const scene = await stage(world);
    const { ids, agent } = scene;
    await agent.refusal("get_edit_details");
    await http(world, "/v1/bootstrap", { headers: { origin: "https://shop.example.test" }, body: {} });
    await (await openPage(world, { origin: "http://localhost:1" })).send("edit", edit());
    await check(/2 pages are refused/);
    await popover.drag(ids.text, 0.5);
    await check(/Undo/);
    for (const [open, shown] of [
      [() => popover.click(row(ids.style)), /Component stack/],
      [() => popover.click(row(ids.comment)), /Comments/],
      [() => popover.press("Choose an agent's form"), /OpenCode/],
      [() => popover.press("Connections:"), /Agent connected/],
      [() => popover.press("Review…"), /1 annotation waits/],
      [() => popover.keys("Control+4"), /Recent calls/],
      [() => popover.keys("Control+,"), /Launch at login/],
    ]) {
      await open();
      await check(shown);
      await popover.keys("Escape");
      await popover.find("[role=treegrid]");
    }
    await popover.press("Undo");
    await popover.find(row(ids.text));
    await applyHalf(scene);
    await check(/Needs you/);
    await popover.keys("Control+2");
    await check(/Partly applied/);
    await popover.click(row(ids.style));
    await check(/The page has 32px/);
    await popover.press("Connections:");
    await popover.press("Link");
    await check(/Link to a folder/);
  });
}

test("with animations off in the system, nothing is animated", async (t) => {
  const world = World.stopped(t);
  await Desktop.start(world);
  world.folder(".config/gtk-3.0", { "settings.ini": "[Settings]\ngtk-enable-animations=false\n" });
  const popover = await Popover.launch(world);
  const { ids } = await stage(world);
  await popover.evaluate(() => {
    window.animated = [];
    document.addEventListener("transitionrun", (event) => window.animated.push(event.propertyName));
  });
  await popover.drag(ids.text, 0.2);
  await popover.drag(ids.text, 0.5);
  await popover.press("Undo");
  await popover.find(row(ids.text));
  assert.deepEqual(await popover.evaluate(() => window.animated), []);
});
