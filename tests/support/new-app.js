// What someone does with an app that is newly created, from installing the overlay to the production build.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { connectAgent } from "./agent.js";
import { Overlay, launchBrowser } from "./overlay.js";
import { filesIn } from "./world.js";

/** In the real environment, which knows the registry and has npm's cache. */
export function shell(cwd, command) {
  return promisify(execFile)("sh", ["-c", command], {
    cwd,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
  });
}

export function rewrite(file, change) {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}

/** Runs `redline init` and does as it says. `mount` puts the JSX into the text of the file that it names. */
export async function followInit(world, root, mount) {
  const { steps } = await world.json(["init"], { cwd: root });
  const [install, { text, code }] = steps;
  await shell(root, install.code[0]);
  rewrite(join(root, text.match(/in (\S+),/)[1]), (source) => `${code[0]}\n${mount(source, code[1])}`);
  const again = await world.json(["init"], { cwd: root });
  assert.deepEqual([again.changes, again.steps.length], [[], 1]);
}

/** Changes the first `tag` in Chromium. The agent must get it, with the element's real place in `fileName`. */
export async function assertEditArrives(world, root, url, tag, fileName) {
  const overlay = await Overlay.open(await launchBrowser(world), url);
  // Clear of the overlay's rulers, whatever the template's styles are.
  await overlay.page.addStyleTag({ content: "body { padding: 80px }" });
  await overlay.select(`${tag} >> nth=0`);
  await overlay.setPadding(41);
  const id = await overlay.sendEdit();
  const { source, summary } = await (await connectAgent(world, root)).call("get_edit_details", { id });
  const lines = readFileSync(join(root, fileName), "utf8").split("\n");
  const line = lines.findIndex((text) => text.includes(`<${tag}`));
  assert.deepEqual(source, {
    fileName,
    lineNumber: line + 1,
    columnNumber: lines[line].indexOf(`<${tag}`) + 1,
  });
  assert.match(summary, new RegExp(`^<${tag}> .* 41px`));
}

/** Builds for production, and returns the files in `folder`. */
export async function assertCleanBuild(root, folder) {
  rmSync(join(root, folder), { recursive: true, force: true });
  await shell(root, "npm run build");
  const files = filesIn(join(root, folder));
  // The temporary folder has Redline's name too.
  const hasTrace = ([path, text]) =>
    /redline|data-direct-edit-source\W+\//i.test((path + text).replace(/redline-\w{6}/g, ""));
  assert.ok(Object.keys(files).length > 0);
  assert.deepEqual(
    Object.entries(files)
      .filter(hasTrace)
      .map(([path]) => path),
    [],
  );
  return files;
}
