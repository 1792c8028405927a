// What someone does with an app that is newly created, from `redline init --install` to the production build.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { connectAgent } from "./agent.js";
import { Overlay, launchBrowser } from "./overlay.js";
import { styleOf } from "./shop.js";
import { eventually, filesIn, freePort } from "./world.js";

const QUIET = {
  NO_COLOR: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  ASTRO_TELEMETRY_DISABLED: "1",
  NUXT_TELEMETRY_DISABLED: "1",
};
/** Lets npm find its registry and its cache under another HOME. */
export const NPM_ENV = {
  npm_config_userconfig: join(homedir(), ".npmrc"),
  npm_config_cache: join(homedir(), ".npm"),
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /^(npm_config_|node_extra|ssl_)|_proxy$/i.test(name)),
  ),
  npm_config_audit: "false",
};

/** In the real environment, which knows the registry and has npm's cache. */
export function shell(cwd, command) {
  return promisify(execFile)("sh", ["-c", command], { cwd, env: { ...process.env, ...QUIET } });
}

/** Wires the app. All that is left must be to set up an agent and start the dev server, whose command it returns. */
export async function initWithInstall(world, root) {
  const { steps, installed } = await world.json(["init", "--install"], { cwd: root, env: NPM_ENV });
  assert.match(installed, /^npm install -D made-refine/);
  assert.deepEqual([steps.length, steps[0].code], [2, ["redline setup"]]);
  assert.deepEqual((await world.json(["init"], { cwd: root })).changes, []);
  return steps[1].code[0];
}

/** Returns the address of the page at `path`, once that has been compiled. */
export async function startCommand(world, root, command, path = "/") {
  const port = await freePort();
  const server = world.spawn("sh", ["-c", `${command} --port ${port}`], {
    cwd: root,
    env: QUIET,
    withChildren: true,
  });
  let output = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (output += chunk));
  const url = `http://localhost:${port}${path}`;
  const isServed = async () => assert.equal((await fetch(url)).status, 200, output);
  await eventually(isServed).catch((error) => assert.fail(`${error.message}\n${output}`));
  return url;
}

/** The line and column, from 1, at which `text` first stands in the file. */
export function placeOf(root, fileName, text) {
  const lines = readFileSync(join(root, fileName), "utf8").replace("\ufeff", "").split("\n");
  const line = lines.findIndex((one) => one.includes(text));
  return { fileName, lineNumber: line + 1, columnNumber: lines[line].indexOf(text) + 1 };
}

/**
 * The page has two `.chip` buttons from `component`, with a padding of 8px, and the second reads "Two". `page` uses
 * them. Changes that one in Chromium, makes the change as an agent would, and has the page prove it.
 */
export async function assertEditIsMatched(world, root, url, { component, page }) {
  const browser = await launchBrowser(world);
  const tab = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const complaints = [];
  tab.on("pageerror", (error) => complaints.push(error.message));
  tab.on(
    "console",
    (line) => /hydrat|\[Vue warn|Warning:/i.test(line.text()) && complaints.push(line.text()),
  );
  await tab.goto(url);
  await tab.locator(".pill").waitFor();
  const overlay = await Overlay.on(tab);
  assert.equal(await tab.locator("[data-direct-edit-host]").count(), 1);
  await overlay.select(".chip >> nth=1");
  await overlay.setPadding(41);
  const id = await overlay.sendEdit();

  const agent = await connectAgent(world, root);
  // On a busy machine the page may answer after the first look.
  await eventually(async () => assert.ok((await agent.call("get_edit_details", { id })).instances));
  const [edit] = (await agent.call("watch_edits", { claim: true })).annotations;
  assert.deepEqual(edit.source, placeOf(root, component, "<button class"));
  assert.match(edit.summary, /^<button> "Two": padding-inline 8px → 41px/);
  assert.equal(edit.sourceContext.located, "exact");
  assert.match(edit.sourceContext.text, /<button class/);
  if (page) {
    assert.deepEqual(
      [edit.callSite, edit.instances],
      [`${page}:${placeOf(root, page, '"Two"').lineNumber}`, 2],
    );
    assert.match(edit.callSiteContext.text, /"Two"/);
  }
  assert.deepEqual(complaints, []);

  const resolve = async () => (await agent.call("resolve_edit", { id })).results[0].evidence;
  const original = readFileSync(join(root, component), "utf8");
  for (const [padding, verdict] of [
    ["30px", "not_found"],
    ["41px", "matched"],
  ]) {
    writeFileSync(join(root, component), original.replaceAll("8px", padding));
    const evidence = await resolve();
    // A slow check goes on after the answer.
    await eventually(async () => {
      const now =
        evidence.verdict === "unknown" ? (await agent.call("get_edit_details", { id })).evidence : evidence;
      assert.equal(now.verdict, verdict, JSON.stringify(now));
    });
  }
  // The preview is gone, so this is the hot update's work.
  await eventually(async () => assert.equal(await styleOf(tab, ".chip >> nth=1", "padding-left"), "41px"));
  writeFileSync(join(root, component), original);
  await browser.close();
}

/** What `doctor` says of the app, by the name of each check. */
export async function doctorSays(world, root) {
  const { checks } = JSON.parse((await world.redline(["doctor", "--json"], { cwd: root })).stdout);
  const own = checks.filter(({ name }) => ["project", "overlay", "page", "marks", "https"].includes(name));
  return Object.fromEntries(
    own.map(({ name, status, message }) => [name, status === "ok" ? status : `${status}: ${message}`]),
  );
}

export const HEALTHY = { project: "ok", overlay: "ok", page: "ok", marks: "ok" };

/** Builds for production, and returns the files in `folder`. */
export async function assertCleanBuild(root, folder, command = "npm run build") {
  rmSync(join(root, folder), { recursive: true, force: true });
  await shell(root, command);
  const files = filesIn(join(root, folder));
  // The temporary folder has Redline's name too.
  const hasTrace = ([path, text]) =>
    /redline|data-direct-edit-source/i.test((path + text).replace(/redline-\w{6}/g, ""));
  assert.ok(Object.keys(files).length > 0);
  assert.deepEqual(
    Object.entries(files)
      .filter(hasTrace)
      .map(([path]) => path),
    [],
  );
  return files;
}
