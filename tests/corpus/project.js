// A wired copy of an app with its dev server running, and the changes that an agent makes to its files.

import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { eventually, freePort } from "../support/world.js";

export async function startProject(world, { name, folder, start }) {
  assert.ok(existsSync(join(folder, "node_modules")), `Install the dependencies of ${folder} first.`);
  const root = join(world.home, name);
  // With its own node_modules, because Turbopack follows no link out of a project.
  const filter = (path) => ![".git", ".next", ".vite"].includes(basename(path));
  cpSync(folder, root, { recursive: true, verbatimSymlinks: true, filter });
  await world.json(["init"], { cwd: root });
  world.project(name, {});

  const port = await freePort();
  const env = { PORT: String(port), NO_COLOR: "1", NEXT_TELEMETRY_DISABLED: "1" };
  const server = world.spawn("sh", ["-c", start], { cwd: root, env, withChildren: true });
  let output = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (output += chunk));
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(url)).catch(() => assert.fail(`Nothing answers at ${url}:\n${output}`));
  return { root, url };
}

/** The text of each changed file before and after. `before` is null for a new file. */
export function planChanges(root, changes) {
  const files = new Map();
  for (const { file, old, text } of changes) {
    const path = join(root, file);
    const before = existsSync(path) ? readFileSync(path, "utf8") : null;
    let after = text;
    if (old !== undefined) {
      const parts = (files.get(path)?.after ?? before).split(old);
      assert.equal(parts.length, 2, `${file} must hold this once: ${old}`);
      after = parts.join(text);
    }
    files.set(path, { path, before, after });
  }
  return [...files.values()];
}

export function writeChanges(plan) {
  for (const { path, after } of plan) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, after);
  }
}

export function undoChanges(plan) {
  for (const { path, before } of plan.toReversed()) {
    if (before === null) rmSync(path, { force: true });
    else writeFileSync(path, before);
  }
}
