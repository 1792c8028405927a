import assert from "node:assert/strict";
import { existsSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { withApp } from "../support/popover.js";
import { eventually } from "../support/world.js";

test("one click adds Redline to an agent, and another takes it out", async (t) => {
  const { world, popover } = await withApp(t);
  const before = '// Mine\r\n{\r\n\t"theme": "One Dark",\r\n}\r\n';
  const file = join(world.folder(".config/zed", { "settings.json": before }), "settings.json");
  world.folder(".cursor", { "mcp.json": "{\n  nope\n}" });
  await popover.press("Set up agents");
  await popover.shows(/Cursor[^]*~\/\.cursor\/mcp\.json, line 2: [^]*Zed/);

  await popover.press("Redline in Zed");
  await popover.find('[aria-label="Redline in Zed"][aria-checked=true]');
  assert.equal((await world.json(["setup", "zed"])).configs[0].outcome, "unchanged");
  await popover.press("Redline in Zed");
  await eventually(() => assert.equal(readFileSync(file, "utf8"), before));

  await popover.press("Redline in Cursor");
  await popover.shows(/mcp\.json, line 2/, "[role=alert]");
  await popover.press("Show all agents");
  await popover.press("Redline in Windsurf");
  await eventually(() => assert.ok(existsSync(join(world.home, ".config/devin/mcp_config.json"))));
});

test("the command line tool is linked into the user's own folder, and replaces no other program", async (t) => {
  const { world, popover } = await withApp(t);
  const link = join(world.folder(".local/bin", { redline: "Another" }), "redline");
  await popover.keys("Control+,");
  await popover.press("Install command line tool");
  await popover.shows(/is another program; move it away/);
  assert.equal(readFileSync(link, "utf8"), "Another");

  rmSync(link);
  await popover.press("Install command line tool");
  await popover.shows(/In ~\/\.local\/bin, which must be on your PATH/);
  assert.equal(realpathSync(link), world.program);
  assert.equal((await world.run(link, ["config"])).code, 0);
});

test("a key that is pressed while the window's first view loads is not lost", async (t) => {
  const { popover } = await withApp(t);
  // The page is opened afresh, and the key comes once its script has run, before React has drawn a view.
  await popover.evaluate(() => void ((window.isOld = true), location.reload()));
  await eventually(async () => {
    const press = () =>
      !window.isOld &&
      document.readyState === "complete" &&
      document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key: ",", ctrlKey: true, bubbles: true, cancelable: true }),
      ) !== undefined;
    assert.ok(await popover.evaluate(press));
  });
  await popover.shows(/Launch at login/);
});
