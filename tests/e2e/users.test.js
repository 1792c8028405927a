// Who gets a token on a machine with several users. Only root can start programs as others.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, copyFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { openPage } from "../support/page.js";
import { REDLINE, World } from "../support/world.js";

const AS_ROOT = {
  skip: (process.platform !== "linux" || process.getuid() !== 0) && "it needs root on Linux",
};
const [ROOT, OWNER, OTHER] = [0, 64001, 64002];

/** Returns the answer's body. */
function curl(world, uid, route, { host = "127.0.0.1", headers = [], body = {} } = {}) {
  const args = [
    "-q",
    "-s",
    "--noproxy",
    "*",
    `${host}:${world.port}/v1/${route}`,
    "-d",
    JSON.stringify(body),
  ];
  const options = { uid, gid: uid, cwd: "/", env: { PATH: process.env.PATH } };
  return JSON.parse(execFileSync("curl", [...args, ...headers.flatMap((header) => ["-H", header])], options));
}

async function ownersWorld(t) {
  const world = World.stopped(t);
  // The build folder may be closed to other users.
  world.program = join(world.home, "redline");
  copyFileSync(REDLINE, world.program);
  chownSync(world.home, OWNER, OWNER);
  await world.serve({}, ["setpriv", `--reuid=${OWNER}`, `--regid=${OWNER}`, "--clear-groups"]);
  return world;
}

test("its own user and root get a token, and another user none, whatever it sends", AS_ROOT, async (t) => {
  const world = await ownersWorld(t);
  for (const uid of [OWNER, ROOT]) assert.ok(curl(world, uid, "bootstrap").accessToken);

  const { accessToken, origin } = await openPage(world, { origin: `http://localhost:${world.port}` });
  for (const [route, options] of [
    ["bootstrap", {}],
    ["bootstrap", { host: "localhost" }],
    ["bootstrap", { headers: [`Origin: ${origin}`] }],
    ["bootstrap", { body: { client: { origin } } }],
    ["sessions/refresh", { headers: [`Authorization: Bearer ${accessToken}`] }],
  ]) {
    const { ok, error } = curl(world, OTHER, route, options);
    assert.deepEqual([ok, error.code], [false, "user_not_allowed"]);
    assert.match(error.message, new RegExp(`trusted_users = \\[${OTHER}\\]`));
  }
});

test("a dev server that passes a call on does not lend its user to the browser's", AS_ROOT, async (t) => {
  const world = await ownersWorld(t);
  const devServer = createServer().listen(0, "127.0.0.1");
  await once(devServer, "listening");
  world.onClose(() => devServer.close());
  const { port } = devServer.address();
  for (const uid of [OWNER, OTHER]) {
    const asUser = [`--reuid=${uid}`, `--regid=${uid}`, "--clear-groups"];
    world.spawn("setpriv", [...asUser, "curl", "-q", "--noproxy", "*", `127.0.0.1:${port}`], { cwd: "/" });
    const [browser] = await once(devServer, "connection");
    const headers = [`x-redline-proxy: ::ffff:127.0.0.1 ${browser.remotePort} 127.0.0.1 ${port}`];
    assert.equal(curl(world, OWNER, "bootstrap", { headers }).ok, uid === OWNER);
    browser.destroy();
  }
});

test("settings admit another user with no restart, and a broken one admits nobody", AS_ROOT, async (t) => {
  const world = await ownersWorld(t);
  for (const [settings, isAdmitted] of [
    [`trusted_users = [${OTHER}]`, true],
    [`trusted_users = [${OTHER + 1}]`, false],
    ["trust_all_users = true", true],
    ['trusted_users = "everyone"', false],
  ]) {
    writeFileSync(join(world.redlineHome, "settings.toml"), settings);
    assert.deepEqual(
      [curl(world, OTHER, "bootstrap").ok, curl(world, OWNER, "bootstrap").ok],
      [isAdmitted, true],
    );
  }
});
