// `redline setup` as a command. The setup crate's own tests hold the forms that a config may have.

import assert from "node:assert/strict";
import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent } from "../support/agent.js";
import { World, assertFails, filesIn } from "../support/world.js";

/** With no PATH, no agent that this machine really has is found. */
const ALONE = { env: { PATH: "" } };
const outcomes = ({ configs }) => configs.map(({ agent, outcome }) => `${agent} ${outcome}`);
const entryIn = (file) => JSON.parse(readFileSync(file, "utf8")).mcpServers["made-refine"];

test("setup adds a working entry to the agents that are installed, and removal leaves no trace", async (t) => {
  const world = World.stopped(t);
  assertFails(await world.redline(["setup"], ALONE), 1, /found no coding agent[^]*`redline config`/);
  world.folder("", { ".claude.json": '{\n  "numStartups": 3\n}', ".codex/auth.json": "{}" });
  const before = filesIn(world.home);

  const { stdout } = await world.redline(["setup", "--dry-run"], ALONE);
  assert.match(stdout, /^\+ {4}"made-refine": \{$[^]*^\+\[mcp_servers\.made-refine\]$/m);
  assert.deepEqual([filesIn(world.home), existsSync(world.redlineHome)], [before, false]);

  assert.deepEqual(outcomes(await world.json(["setup"], ALONE)), ["claude-code added", "codex added"]);
  const written = () => statSync(join(world.home, ".claude.json")).ino;
  const first = written();
  assert.deepEqual(outcomes(await world.json(["setup"], ALONE)), [
    "claude-code unchanged",
    "codex unchanged",
  ]);
  assert.equal(written(), first);

  await world.serve();
  const { command, env } = entryIn(join(world.home, ".claude.json"));
  const agent = await connectAgent(world, world.folder("shop", { "package.json": "{}" }), {
    command,
    env: { REDLINE_HOME: "", ...env },
  });
  assert.equal((await agent.call("get_pending_edits")).project.name, "shop");

  assert.deepEqual(outcomes(await world.json(["setup", "--remove"], ALONE)), [
    "claude-code removed",
    "codex removed",
  ]);
  const others = Object.entries(filesIn(world.home)).filter(([path]) => !/^(rl|shop)\//.test(path));
  assert.deepEqual(Object.fromEntries(others), before);
});

test("a project's entry holds no home path, and works", async (t) => {
  const world = World.stopped(t);
  delete world.env.REDLINE_HOME;
  await world.serve();
  const root = world.project("shop");
  const cwd = join(root, "src");
  assert.deepEqual(outcomes(await world.json(["setup", "--project", "Claude-Code"], { cwd })), [
    "claude-code added",
  ]);
  const entry = entryIn(join(root, ".mcp.json"));
  assert.deepEqual(entry, { command: "sh", args: ["-c", 'exec "$HOME/.redline/bin/redline-mcp"'] });
  assert.equal((await (await connectAgent(world, root, entry)).call("get_pending_edits")).project.root, root);

  const elsewhere = await world.json(["setup", "--project", "claude-code"], {
    cwd,
    env: { REDLINE_HOME: world.redlineHome },
  });
  assert.match(elsewhere.configs[0].notes[0], /REDLINE_HOME is another folder/);
  await world.json(["setup", "--project", "--remove"], { cwd });
  assert.ok(!existsSync(join(root, ".mcp.json")));
  assertFails(
    await world.redline(["setup", "--project", "claude-desktop"], { cwd }),
    1,
    /no config in a project/,
  );
  assertFails(await world.redline(["setup", "--project", "zed"]), 1, /needs a project/);
});

test("a symlink stays one, and a file keeps its mode", async (t) => {
  const world = World.stopped(t);
  const real = join(world.folder("dotfiles", { "cursor.json": "{}" }), "cursor.json");
  const link = join(world.home, ".cursor/mcp.json");
  mkdirSync(join(world.home, ".cursor"));
  symlinkSync("../dotfiles/cursor.json", link);
  chmodSync(real, 0o664);
  const inode = statSync(real).ino;
  await world.json(["setup", "cursor", "claude-code"]);
  assert.deepEqual([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777], [true, 0o664]);
  assert.ok(entryIn(real) && statSync(real).ino !== inode);
  assert.equal(statSync(join(world.home, ".claude.json")).mode & 0o777, 0o600);

  chmodSync(real, 0o444);
  assert.match(
    (await world.redline(["setup", "--remove"])).stderr,
    /mcp\.json: cannot write it: it is read-only/,
  );
  chmodSync(real, 0o664);
  await world.json(["setup", "--remove"]);
  assert.deepEqual([lstatSync(link).isSymbolicLink(), readFileSync(link, "utf8")], [true, "{}"]);
});

test("a file that cannot be parsed is named and left alone, and the others are still done", async (t) => {
  const world = World.stopped(t);
  const broken = '{\n  "mcpServers": {\n    "a": nope\n  }\n}';
  const file = join(world.folder(".cursor", { "mcp.json": broken }), "mcp.json");
  const { code, stdout, stderr } = await world.redline(["setup", "cursor", "gemini"]);
  assert.equal(code, 1);
  assert.ok(stderr.startsWith(`redline: ${file}, line 3: `), stderr);
  assert.match(stdout, /^Cursor +left alone .*\nGemini CLI +added /);
  assert.equal(readFileSync(file, "utf8"), broken);
});
