// Pruning, backups, and how the command line behaves in a terminal and a pipe.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { idsOf } from "../support/agent.js";
import { comment, edit, pageIn } from "../support/page.js";
import { REDLINE, World, assertFails, stop } from "../support/world.js";

test("prune deletes this project's closed annotations, or outside a project, everyone's", async (t) => {
  const world = await World.running(t);
  const [shop, blog] = [world.project("shop"), world.project("blog")];
  const left = async (cwd) => idsOf(await world.json(["list", "--all"], { cwd }));
  const prune = async (cwd, ...args) =>
    (await world.redline(["prune", "--older-than", ...args], { cwd })).stdout;
  for (const cwd of [shop, blog])
    await world.json(["dismiss", await (await pageIn(world, cwd)).send("edit", edit())]);
  const open = await (await pageIn(world, shop)).send("comment", comment("Stay"));

  assert.equal(await prune(shop, "1"), "Deleted 0 closed annotations in shop.\n");
  assert.equal(
    await prune(shop, "0", "--all-projects", "--dry-run"),
    "Would delete 2 closed annotations in all projects.\n",
  );
  assertFails(
    await world.redline(["prune", "--older-than", "0", "--project", world.home]),
    1,
    /is no project/,
  );
  assert.equal(await prune(shop, "0"), "Deleted 1 closed annotation in shop.\n");
  assert.deepEqual([await left(shop), (await left(blog)).length], [[open], 1]);
  assert.equal(await prune(world.home, "0"), "Deleted 1 closed annotation in all projects.\n");
  for (const args of [[], ["--older-than", "-1"], ["--older-than", "week"]]) {
    assertFails(await world.redline(["prune", ...args]), 2, /--older-than <DAYS>/);
  }
});

test("a backup of a running Redline opens whole in another home", async (t) => {
  const [world, other] = [World.stopped(t), World.stopped(t)];
  assertFails(await world.redline(["backup", "copy.db"]), 1, /there is none yet/);
  await world.serve();
  const id = await (await pageIn(world, world.project("shop"))).send("edit", edit());
  const { file } = await world.json(["backup", "copy.db"]);
  assert.deepEqual([file, statSync(file).mode & 0o777], [join(world.home, "copy.db"), 0o600]);
  copyFileSync(file, join(other.folder("rl"), "redline.db"));
  await other.serve();
  assert.deepEqual(await other.json(["show", id]), await world.json(["show", id]));

  assertFails(await world.redline(["backup", "copy.db"]), 1, /exists already/);
  assertFails(await world.redline(["backup", "gone/copy.db"]), 1, /folder is missing/);
  await stop(world.broker, "SIGKILL");
  assert.equal((await world.json(["backup", "after-a-crash.db"])).bytes, statSync(file).size);
});

test("output is aligned, and coloured only on a terminal without NO_COLOR", async (t) => {
  const world = await World.running(t);
  const cwd = world.project("shop");
  const page = await pageIn(world, cwd);
  for (const source of ["茶茶茶.jsx", "teapot.jsx", "\u001b[8m"])
    await page.send("comment", { ...comment(source), source });
  const piped = (await world.redline(["list"], { cwd })).stdout;
  assert.match(piped, / {2}茶茶茶\.jsx {2}<.*\n.* {2}teapot\.jsx {2}<.*\n.* {2}\\u\{1b\}\[8m {3}</);
  const shown = async (env) => (await world.onTerminal(["list"], { cwd, env })).replaceAll("\r", "");
  assert.ok((await shown()).includes("\u001b[33mpending"));
  assert.equal(stripVTControlCharacters(await shown()), piped);
  assert.equal(await shown({ NO_COLOR: "1" }), piped);
});

test("a closed pipe ends quietly", async (t) => {
  const world = await World.running(t);
  for (const args of [["status"], ["completions", "zsh"], ["setup", "zed"], ["--help"]]) {
    const child = world.spawn("sh", ["-c", 'read go; exec "$0" "$@"', REDLINE, ...args]);
    await once(child.stdout.destroy(), "close");
    child.stdin.end("\n");
    assert.deepEqual(await Promise.all([text(child.stderr), once(child, "exit")]), ["", [0, null]]);
  }
});

test("every command's help has examples, and bash completes from the script", async (t) => {
  const world = World.stopped(t);
  const help = async (...args) => (await world.redline([...args, "--help"])).stdout;
  const commands = (await help()).match(/(?<=^ {2})(?!help|redline)[a-z]+/gm);
  assert.ok(commands.includes("completions"));
  for (const command of commands)
    assert.ok((await help(command)).includes(`Examples:\n  redline ${command}`));
  const script =
    'eval "$("$0" completions bash)"; COMP_WORDS=(redline setup cl); COMP_CWORD=2; _redline redline cl setup; echo "${COMPREPLY[@]}"';
  assert.equal((await world.run("bash", ["-c", script, REDLINE])).stdout, "claude-code claude-desktop\n");
});
