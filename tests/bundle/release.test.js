// The release scripts, with stand-ins for Apple's tools, Tauri and GitHub. This proves what they ask of
// those, and not that those agree.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFails, CHECKOUT, World } from "../support/world.js";

const [, VERSION] = readFileSync(join(CHECKOUT, "Cargo.toml"), "utf8").match(/^version = "(.+)"$/m);
const TAG = `v${VERSION}`;
const DMG = `Redline_${VERSION}_universal.dmg`;
const MAC_ARCHIVE = `redline-${VERSION}-macos-universal.tar.gz`;
const PACKAGES = [DMG, MAC_ARCHIVE, `Redline_${VERSION}_amd64.deb`, `redline-${VERSION}-linux-x86_64.tar.gz`];
const SECRETS = {
  APPLE_CERTIFICATE: "certificate",
  APPLE_CERTIFICATE_PASSWORD: "two words",
  APPLE_ID: "test@example.invalid",
  APPLE_PASSWORD: "password",
  APPLE_TEAM_ID: "TEAM",
};
// As GitHub passes those that do not exist.
const EMPTY_SECRETS = Object.fromEntries(Object.keys(SECRETS).map((name) => [name, ""]));

const MAC_TOOLS = {
  uname: "echo Darwin",
  rustc: "echo aarch64-apple-darwin",
  codesign: "",
  xcrun: "",
  npx: `env | grep -E '^(APPLE_|CI=)' > "$HOME/tauri.env"
    cd "$CARGO_TARGET_DIR/universal-apple-darwin/release"
    mkdir -p bundle/dmg bundle/macos/Redline.app/Contents/MacOS
    for program in redline redline-mcp; do echo signed > bundle/macos/Redline.app/Contents/MacOS/$program; done
    echo image > bundle/dmg/${DMG}`,
};

/** Runs the release scripts with `tools`, each a piece of shell, in the place of the programs of those names. */
function withStandIns(t, tools) {
  const world = World.stopped(t);
  for (const [name, body] of Object.entries(tools)) {
    const script = `#!/bin/sh\necho "${name} $*" >> "$HOME/calls"\n${body}\n`;
    chmodSync(join(world.folder("bin", { [name]: script }), name), 0o755);
  }
  world.env.PATH = `${join(world.home, "bin")}:${world.env.PATH}`;
  const linesOf = (name) =>
    existsSync(join(world.home, name)) ? readFileSync(join(world.home, name), "utf8").trim().split("\n") : [];
  return {
    world,
    linesOf,
    run: (script, args, env) => world.run(join(CHECKOUT, "scripts/release", script), args, { env }),
    callsOf: (tool) => linesOf("calls").filter((line) => line.startsWith(`${tool} `)),
  };
}

async function packageForMac(t, secrets, tools) {
  const { world, run, linesOf, callsOf } = withStandIns(t, { ...MAC_TOOLS, ...tools });
  world.folder("target/universal-apple-darwin/release", { redline: "", "redline-mcp": "" });
  const env = { ...secrets, CARGO_TARGET_DIR: join(world.home, "target") };
  const result = await run("package-macos", ["packages"], env);
  return {
    world,
    result,
    callsOf,
    tauriEnv: Object.fromEntries(linesOf("tauri.env").map((line) => line.split("="))),
    files: readdirSync(join(world.home, "packages")).sort(),
  };
}

function readyToPublish(t, { hasRelease = false } = {}) {
  const standIns = withStandIns(t, { gh: hasRelease ? "" : '[ "$2" != view ]' });
  standIns.world.env.GITHUB_REPOSITORY = "owner/name";
  const folder = standIns.world.folder("packages", Object.fromEntries(PACKAGES.map((name) => [name, name])));
  return { ...standIns, folder };
}

test("with empty secrets, Tauri gets none of them and signs ad hoc", async (t) => {
  const { world, result, tauriEnv, callsOf, files } = await packageForMac(t, EMPTY_SECRETS);
  assert.equal(result.code, 0, result.stderr);
  assert.deepEqual(tauriEnv, { APPLE_SIGNING_IDENTITY: "-", CI: "true" });
  assert.match(callsOf("npx")[0], /--target universal-apple-darwin .*--bundles app,dmg /);
  assert.deepEqual([callsOf("xcrun"), files], [[], [DMG, MAC_ARCHIVE]]);
  const archived = await world.run("tar", ["-xzOf", join("packages", MAC_ARCHIVE), "redline", "redline-mcp"]);
  assert.equal(archived.stdout, "signed\nsigned\n");
});

test("with all secrets, Tauri signs with the certificate, and the .dmg is notarised", async (t) => {
  const { result, tauriEnv, callsOf, files } = await packageForMac(t, SECRETS);
  assert.equal(result.code, 0, result.stderr);
  assert.deepEqual(tauriEnv, { ...SECRETS, APPLE_SIGNING_IDENTITY: "Developer ID Application", CI: "true" });
  assert.match(callsOf("xcrun").join("\n"), /submit \S+\.dmg --wait .*\nxcrun stapler staple \S+\.dmg\n/);
  assert.deepEqual(files, [DMG, MAC_ARCHIVE]);
});

test("with only some secrets, nothing is packaged", async (t) => {
  const { result, files } = await packageForMac(t, { ...SECRETS, APPLE_ID: "", APPLE_TEAM_ID: "" });
  assertFails(result, 1, /also needs: APPLE_ID APPLE_TEAM_ID\./);
  assert.deepEqual(files, []);
});

test("a .dmg that cannot be stapled is not packaged", async (t) => {
  const { result, files } = await packageForMac(t, SECRETS, { xcrun: '[ "$2" != staple ] || exit 65' });
  assert.deepEqual([result.code, files], [65, []]);
});

test("a release has the packages, a cask for its .dmg, and checksums that verify", async (t) => {
  const { world, run, callsOf, folder } = readyToPublish(t);
  const result = await run("publish", [TAG, "packages"]);
  assert.equal(result.code, 0, result.stderr);
  const created = callsOf("gh").at(-1);
  assert.ok(created.startsWith(`gh release create ${TAG} --repo owner/name `), created);
  assert.ok(created.endsWith(` ${PACKAGES.join(" ")} redline.rb SHA256SUMS`), created);

  const checked = await world.run("shasum", ["-c", "SHA256SUMS"], { cwd: folder });
  assert.equal(checked.stdout, [...PACKAGES, "redline.rb"].map((name) => `${name}: OK\n`).join(""));

  const cask = readFileSync(join(folder, "redline.rb"), "utf8");
  const stanza = (name) => cask.match(`\n  ${name} "(.+)"\n`)[1].replaceAll("#{version}", VERSION);
  const tauri = JSON.parse(readFileSync(join(CHECKOUT, "src-tauri/tauri.conf.json"), "utf8"));
  assert.deepEqual(["version", "sha256", "url", "app", "uninstall quit:"].map(stanza), [
    VERSION,
    createHash("sha256").update(DMG).digest("hex"),
    `https://github.com/owner/name/releases/download/${TAG}/${DMG}`,
    `${tauri.productName}.app`,
    tauri.identifier,
  ]);
});

test("a release that exists already is given the files", async (t) => {
  const { run, callsOf } = readyToPublish(t, { hasRelease: true });
  assert.equal((await run("publish", [TAG, "packages"])).code, 0);
  assert.match(callsOf("gh").at(-1), /^gh release upload .* SHA256SUMS$/);
});

test("a wrong tag or a missing package publishes nothing", async (t) => {
  const { run, callsOf, folder } = readyToPublish(t);
  for (const tag of [VERSION, `${TAG}1`])
    assertFails(await run("publish", [tag, "packages"]), 1, /but the version in Cargo.toml is/);
  rmSync(join(folder, PACKAGES[2]));
  assertFails(await run("publish", [TAG, "packages"]), 1, /lacks Redline_.*\.deb/);
  assert.deepEqual(callsOf("gh"), []);
});
