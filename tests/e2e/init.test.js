import assert from "node:assert/strict";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Scanner } from "@tailwindcss/oxide";
import prettier from "prettier";
import { compile } from "tailwindcss";
import { Overlay, launchBrowser, startSampleApp } from "../support/overlay.js";
import { World, assertFails, filesIn } from "../support/world.js";

const VITE_APP = { "package.json": "{}", "index.html": "", "vite.config.js": "export default {};\n" };

test("the overlay's own Vite set-up is blank without the work-around", async (t) => {
  const world = await World.running(t);
  const { url } = await startSampleApp(world, "shop");
  const browser = await launchBrowser(world);
  assert.ok(await (await Overlay.open(browser, url)).page.locator("#shop").isVisible());

  const page = await browser.newPage();
  await page.route("**/@redline", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await Promise.all([page.waitForEvent("pageerror"), page.goto(url)]);
  assert.equal(await page.locator("#shop").count(), 0);
});

test("init shows its change, repeats nothing, and is undone", async (t) => {
  const world = await World.running(t);
  const cwd = world.folder("shop", { ...VITE_APP, "pnpm-lock.yaml": "" });
  const init = async (...args) => {
    const { code, stdout, stderr } = await world.redline(["init", ...args], { cwd });
    assert.equal(code, 0, stderr);
    return stdout;
  };
  const before = filesIn(cwd);
  assert.match(await init("--dry-run"), /\+\+\+ redline\.dev\.mjs[^]*\+export default withRedline\(\{\}\);/);
  assert.deepEqual(filesIn(cwd), before);

  const address = `http://127.0.0.1:${world.port}`;
  const shown = await init();
  for (const part of [
    "wrote redline.dev.mjs",
    "-export default {};",
    "pnpm add -D made-refine react react-dom",
    "redline setup",
    `connect-src ${address}`,
    `script-src ${address}`,
  ]) {
    assert.ok(shown.includes(part), `${part} is not in:\n${shown}`);
  }
  const wired = filesIn(cwd);
  assert.ok(!JSON.stringify(wired).includes(world.home));
  assert.match(await init(), /points at Redline already/);
  assert.deepEqual(filesIn(cwd), wired);

  assert.match(await init("--remove"), /deleted redline\.dev\.mjs/);
  assert.deepEqual(filesIn(cwd), before);
  assert.match(await init("--remove"), /^Nothing/);
});

test("any other app gets steps, with the stored port when Redline is not running", async (t) => {
  const world = World.stopped(t);
  world.folder("rl", { "settings.toml": "port = 5001" });
  const cwd = world.folder("blog", { "package.json": "{}" });
  const { code, stdout } = await world.redline(["init"], { cwd });
  assert.equal(code, 0);
  assert.match(stdout, /^Cannot wire[^]*src="http:\/\/127\.0\.0\.1:5001\/v1\/client\.js"[^]*redline serve/);
  assert.deepEqual(Object.keys(filesIn(cwd)), ["package.json"]);
  assertFails(await world.redline(["init", "gone"], { cwd }), 1, /gone is not a folder/);
  world.folder("blog", { "package.json": "{\n,}" });
  assertFails(await world.redline(["init"], { cwd }), 1, /package\.json, line 2/);
  world.folder("blog", { "package.json": "" });
  assertFails(await world.redline(["init"], { cwd }), 1, /package\.json: it is empty/);
});

test("of a monorepo's apps, init takes the only one, lists several, or asks on a terminal", async (t) => {
  const world = World.stopped(t);
  const cwd = world.project("mono", { "package.json": '{"workspaces": ["apps/*"]}' });
  const isWired = (app) => readFileSync(join(app, "vite.config.js"), "utf8").includes("withRedline");
  const web = world.folder("mono/apps/web", VITE_APP);
  assert.match((await world.redline(["init"], { cwd })).stdout, /cd apps\/web && npm install -D made-refine/);
  const admin = world.folder("mono/apps/my admin", VITE_APP);
  await world.json(["init", "--remove"], { cwd });

  assertFails(
    await world.redline(["init"], { cwd }),
    1,
    /redline init 'apps\/my admin'[^]*redline init apps\/web/,
  );
  assert.match(await world.onTerminal(["init"], { cwd, input: "3\n" }), /number from 1 to 2/);
  assert.deepEqual([isWired(admin), isWired(web)], [false, false]);
  assert.match(await world.onTerminal(["init"], { cwd, input: "2\nn\n" }), /2\. apps\/web \(Vite\)/);
  assert.deepEqual([isWired(admin), isWired(web)], [false, true]);
  await world.json(["init", "apps/my admin"], { cwd });
  assert.ok(isWired(admin));
});

/** A stand-in for npm, which changes the app as npm does and then exits with `code`. */
function withNpm(world, code) {
  const added = '{"devDependencies": {"made-refine": "1", "react": "19", "react-dom": "19"}}';
  const bin = world.folder(`bin${code}`, {
    npm: `#!/bin/sh\necho "npm $*"; echo '${added}' > package.json; echo {} > package-lock.json
      for name in made-refine react react-dom; do mkdir -p node_modules/$name; done; exit ${code}`,
  });
  chmodSync(join(bin, "npm"), 0o755);
  return { PATH: `${bin}:${process.env.PATH}` };
}

test("a failed install leaves nothing behind", async (t) => {
  const world = World.stopped(t);
  const cwd = world.folder("shop", VITE_APP);
  for (const [env, message] of [
    [withNpm(world, 1), /`npm install -D made-refine react react-dom` failed/],
    [{ PATH: world.home }, /cannot run `npm .* Install npm/],
  ]) {
    const { code, stderr } = await world.redline(["init", "--install"], { cwd, env });
    assert.deepEqual(
      [code, readdirSync(cwd).sort(), filesIn(cwd)],
      [1, Object.keys(VITE_APP).sort(), VITE_APP],
    );
    assert.match(stderr, message);
  }
});

test("on a terminal, init asks before it installs and before it sets up an agent", async (t) => {
  const world = await World.running(t);
  const [cwd, env] = [world.folder("shop", VITE_APP), withNpm(world, 0)];
  const cursor = world.folder(".cursor");
  const refused = await world.onTerminal(["init"], { cwd, env, input: "n\nno\n" });
  assert.match(
    refused,
    /Run `npm install -D made-refine react react-dom`\?[^]*Set up .*Cursor[^]*1\. Install the overlay/,
  );
  assert.deepEqual([readFileSync(join(cwd, "package.json"), "utf8"), readdirSync(cursor)], ["{}", []]);

  assert.match(
    await world.onTerminal(["init"], { cwd, env, input: "\ny\nn\n" }),
    /ran npm install[^]*1\. Start or restart/,
  );
  assert.deepEqual(readdirSync(cursor), ["mcp.json"]);
  assert.equal((await world.json(["init", "--install"], { cwd, env })).steps.length, 1);
});

test("the generated files pass Prettier in any style, and give Tailwind no class to build", async (t) => {
  const world = World.stopped(t);
  const tailwind = await compile("@tailwind utilities; @theme { --spacing: 4px }");
  const without = tailwind.build([]);
  for (const [config, name] of [
    ["vite.config.js", "redline.dev.mjs"],
    ["next.config.js", "redline.dev.cjs"],
  ]) {
    const cwd = world.folder(name, { "package.json": "{}", [config]: "export default {};" });
    await world.json(["init"], { cwd });
    const text = readFileSync(join(cwd, name), "utf8");
    for (const style of [{}, { semi: false, singleQuote: true, useTabs: true, printWidth: 40 }])
      assert.equal(await prettier.format(text, { filepath: name, ...style }), text);
    const candidates = new Scanner({}).scanFiles(
      [name, config].map((file) => ({ content: readFileSync(join(cwd, file), "utf8"), extension: "js" })),
    );
    assert.equal(tailwind.build(candidates), without);
  }
});
