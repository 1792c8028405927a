// `redline` and `redline-mcp` as commands: output, exit status, and what they say when something is wrong.

import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent } from "../support/agent.js";
import { comment, edit, pageIn } from "../support/page.js";
import { initialize, request } from "../support/rpc.js";
import { ENTRYPOINT, World, assertFails, stop } from "../support/world.js";

test("without Redline, each command says how to start it", async (t) => {
  const world = World.stopped(t);
  for (const args of [["status"], ["list"], ["show", "abc"], ["export"]]) {
    assertFails(await world.redline(args), 1, /not running.*`redline serve`/);
  }
  const { code, stdout } = await world.redline(["status", "--json"]);
  assert.deepEqual([code, JSON.parse(stdout)], [1, { running: false }]);
});

test("wrong usage exits 2", async (t) => {
  const world = World.stopped(t);
  assertFails(await world.redline(["show"]), 2, /<ID>/);
  assertFails(await world.redline(["config", "emacs"]), 2, /claude-code/);
  assertFails(await world.run(ENTRYPOINT, ["--porject"]), 2, /--porject/);
});

test("serve says what stands in its way", async (t) => {
  const world = await World.running(t);
  const serve = (env) => world.redline(["serve"], { env: { REDLINE_PORT: "0", ...env } });
  assert.equal(statSync(world.redlineHome).mode & 0o777, 0o700);
  assertFails(await serve(), 1, new RegExp(`already running .*process ${world.broker.pid}`));
  assert.equal((await world.json(["status"])).port, world.port);

  await stop(world.broker);
  assert.deepEqual([world.broker.exitCode, existsSync(join(world.redlineHome, "redline.sock"))], [0, false]);
  for (const host of ["127.0.0.1", "0.0.0.0"]) {
    const { port } = await world.devServer(world.home, { host, title: "squatter" });
    assertFails(await serve({ REDLINE_PORT: String(port) }), 1, /port \d+ is taken by \w+ \(process \d+\)/);
  }
  assertFails(await serve({ REDLINE_PORT: "web" }), 1, /REDLINE_PORT is "web"/);
  assertFails(await serve({ REDLINE_LOG: "redline=loud" }), 1, /REDLINE_LOG/);
  assertFails(
    await serve({ REDLINE_HOME: join(world.home, "x".repeat(100)) }),
    1,
    /too long a path for a socket/,
  );

  const store = join(world.redlineHome, "redline.db");
  const damage = "This is not a database. ".repeat(50);
  writeFileSync(store, damage);
  assertFails(await serve(), 1, /cannot open the store .*redline\.db/);
  assert.equal(readFileSync(store, "utf8"), damage);
});

test("config prints an entry that works, in each agent's form", async (t) => {
  const world = await World.running(t);
  const command = join(world.redlineHome, "bin/redline-mcp");
  const env = { REDLINE_HOME: world.redlineHome };
  const config = async (args, options) => (await world.redline(["config", ...args], options)).stdout;
  const entry = JSON.parse(await config([])).mcpServers["made-refine"];
  assert.deepEqual(entry, { command, env });
  const agent = await connectAgent(world, world.project("shop"), entry);
  assert.equal((await agent.call("get_pending_edits")).project.name, "shop");

  assert.deepEqual(JSON.parse(await config([], { env: { REDLINE_HOME: "" } })), {
    mcpServers: { "made-refine": { command: join(world.home, ".redline/bin/redline-mcp") } },
  });
  for (const [name, expected] of Object.entries({
    VSCode: { servers: { "made-refine": { type: "stdio", command, env } } },
    zed: { context_servers: { "made-refine": { ...entry, args: [] } } },
    opencode: { mcp: { "made-refine": { type: "local", command: [command], environment: env } } },
  })) {
    assert.deepEqual(JSON.parse(await config([name])), expected);
  }
  assert.equal(
    await config(["codex"]),
    `[mcp_servers.made-refine]\ncommand = "${command}"\n\n[mcp_servers.made-refine.env]\nREDLINE_HOME = "${env.REDLINE_HOME}"\n`,
  );
});

test("the command line shows what the tools show, and acts for the user", async (t) => {
  const world = await World.running(t);
  const cwd = world.project("shop");
  const page = await pageIn(world, cwd);
  const agent = await connectAgent(world, cwd);
  const id = await page.send("edit", edit());
  assert.deepEqual(await world.json(["list"], { cwd }), await agent.call("get_pending_edits"));
  assert.deepEqual(
    await world.json(["show", id.slice(0, 3)], { cwd }),
    await agent.call("get_edit_details", { id }),
  );
  assert.deepEqual(
    await world.json(["export", "--project", cwd]),
    await agent.call("export_all_annotations"),
  );
  assert.equal((await world.json(["show", id, "--project", world.home])).id, id);
  const { stdout } = await world.redline(["list"], { cwd });
  assert.equal(stdout, `${id}  pending  src/Button.jsx:8  <button> "Buy": padding-inline 24px\n`);
  const { agents } = await world.json(["status"]);
  assert.deepEqual(
    agents.map(({ name, projectId }) => [name, projectId]),
    [["test-agent", page.projectId]],
  );

  assert.equal((await world.redline(["dismiss", id], { cwd })).stdout, `${id} is now dismissed\n`);
  assert.match(await agent.refusal("resolve_edit", { id }), /dismissed by user/);
  assert.equal((await world.json(["list"], { cwd })).annotations.length, 0);
  assert.equal((await world.json(["list", "--all"], { cwd })).annotations.length, 1);
  await world.json(["reopen", id], { cwd });
  assert.equal((await agent.call("watch_edits")).annotations[0].id, id);

  assertFails(
    await world.redline(["dismiss", id.slice(0, 3)], { cwd: world.project("blog") }),
    1,
    /No annotation/,
  );
  assertFails(await world.redline(["list"]), 1, /not started inside a project.*--project/);
  assertFails(await world.redline(["link", "localhost:3000"], { cwd }), 1, /`origin` must have a scheme/);
  assertFails(
    await world.redline(["link", page.origin, "gone"], { cwd }),
    1,
    /gone is not a project's folder/,
  );
});

test("page text has no power over the terminal", async (t) => {
  const world = await World.running(t);
  const cwd = world.project("shop");
  const words = "red\u001b[31m\u009b2J\u202e\r\0\u{e0041}";
  const id = await (await pageIn(world, cwd)).send("comment", { ...comment(words, words), source: words });
  for (const args of [["list"], ["show", id], ["export"], ["show", id, "--json"]]) {
    const { stdout } = await world.redline(args, { cwd });
    assert.match(stdout, /red\\u/);
    assert.doesNotMatch(stdout.replaceAll("\n", ""), /[\p{Cc}\p{Cf}]/u);
  }
  assert.equal((await world.json(["show", id], { cwd })).commentText, words);
});

test("when its input ends, the entrypoint passes on ready answers, abandons watches and exits 0", async (t) => {
  const world = await World.running(t);
  const input = [
    initialize(1),
    "not JSON",
    request(2, "tools/call", { name: "watch_edits", arguments: { timeoutSeconds: 600 } }),
    request(3, "tools/list"),
  ].join("\r\n");
  const { code, stdout, stderr } = await world.run(ENTRYPOINT, [], { cwd: world.project("shop"), input });
  assert.deepEqual([code, stderr], [0, ""]);
  const answers = stdout.trim().split("\n").map(JSON.parse);
  assert.deepEqual(
    answers.filter(({ result }) => result && !result.isError).map(({ id }) => id),
    [1, 3],
  );
  assert.deepEqual(
    answers.filter(({ error }) => error).map(({ error }) => error.code),
    [-32700],
  );
});
