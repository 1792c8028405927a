// What follows a project's folder when it is moved, and what does not take its place.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { edit, openPage, pageIn } from "../support/page.js";
import { listeners } from "../support/stand-in.js";
import { ENTRYPOINT, eventually, stop, World } from "../support/world.js";

const REMOTE = "git@git.example:acme/shop.git";

/** A project with a dev server, a tab and one open edit. */
async function shop(t, make = (world) => world.project("shop")) {
  const world = await World.running(t);
  const root = make(world);
  const server = await world.devServer(root);
  const page = await openPage(world, { ...server, path: root });
  return {
    world,
    root,
    server,
    page,
    id: await page.send("edit", edit()),
    moved: join(world.home, "store"),
    openIn: async (cwd) => idsOf(await world.json(["list"], { cwd })),
  };
}

function withRemote(world) {
  const root = world.project("shop");
  world.git(root, "remote", "add", "origin", REMOTE);
  return root;
}

const outsideGit = (world) => world.folder("shop", { "package.json": "{}", "src/Button.jsx": "" });

async function isPaused(world, root) {
  const { attendance } = await world.json(["status"]);
  return attendance.find(({ project }) => project.root === root)?.paused ?? false;
}

for (const [kind, make] of Object.entries({
  "with a remote": withRemote,
  "with none": undefined,
  "outside git": outsideGit,
})) {
  test(`edits, a tab and a pause follow a project ${kind}`, async (t) => {
    const { world, root, server, page, id, moved } = await shop(t, make);
    await world.json(["pause"], { cwd: root });
    renameSync(root, moved);

    const later = await page.send("edit", edit("other", { source: { file: `${root}/src/Button.jsx` } }));
    const { project, annotations } = await world.json(["list"], { cwd: moved });
    assert.deepEqual(project, { id: page.projectId, name: "store", root: moved });
    assert.deepEqual(
      annotations.map(({ id, source }) => [id, source.fileName]),
      [id, later].map((id) => [id, "src/Button.jsx"]),
    );
    assert.equal(await isPaused(world, moved), true);
    assert.equal((await openPage(world, { ...server, path: root })).sessionId, page.sessionId);
  });
}

test("a running agent follows, however it named its folder, and though another project takes the path", async (t) => {
  const { world, root, id, moved, openIn } = await shop(t);
  const inFolder = [
    await connectAgent(world, join(root, "src")),
    await connectAgent(world, root, { env: { CLAUDE_PROJECT_DIR: root } }),
  ];
  const byPath = [
    await connectAgent(world, world.home, { args: ["--project", root] }),
    await connectAgent(world, world.home, { roots: [root] }),
  ];
  const assertFollow = async (agents, to) => {
    for (const agent of agents) {
      const list = await agent.call("get_pending_edits");
      assert.deepEqual([list.project.root, idsOf(list)], [to, [id]]);
    }
  };
  renameSync(root, moved);
  await assertFollow([...inFolder, ...byPath], moved);

  const again = join(world.home, "outlet");
  renameSync(moved, again);
  world.project("shop");
  await assertFollow(inFolder, again);
  assert.deepEqual(await openIn(root), []);
});

test("an edit that arrives while the project cannot be found names no old path", async (t) => {
  const { world, root, server, page, moved } = await shop(t);
  await server.stop();
  renameSync(root, moved);
  world.project("shop");
  await page.send("edit", edit("other", { source: { file: `${root}/src/Cart.jsx` } }));
  const { annotations } = await world.json(["list"], { cwd: moved });
  assert.equal(annotations[1].source.fileName, "src/Cart.jsx");
});

test("a move while Redline is stopped is followed by agents and waits that outlive it", async (t) => {
  const { world, root, page, id, moved } = await shop(t);
  const agent = await connectAgent(world, root);
  await agent.call("resolve_edit", { id });
  const waiting = world.run(ENTRYPOINT, ["wait"], { cwd: root });
  await eventually(async () => assert.equal((await listeners(world)).length, 1));
  await stop(world.broker);
  renameSync(root, moved);
  await world.serve();

  await eventually(async () => assert.equal((await agent.call("get_pending_edits")).project.root, moved));
  const later = await page.send("edit", edit("other"));
  const { code, stderr } = await waiting;
  assert.equal(code, 0, stderr);
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")), [later]);
});

test("a wait that is the first to come back after a move finds its project", async (t) => {
  const { world, root, page, id, moved } = await shop(t);
  await world.json(["dismiss", id]);
  const waiting = world.run(ENTRYPOINT, ["wait"], { cwd: root });
  const isListening = () => eventually(async () => assert.equal((await listeners(world)).length, 1));
  await isListening();
  await stop(world.broker);
  renameSync(root, moved);
  await world.serve();

  await isListening();
  await page.send("edit", edit("other"));
  const { code, stderr } = await waiting;
  assert.equal(code, 0, stderr);
});

test("a copy and another clone take nothing, even when the original is out of sight", async (t) => {
  const { world, root, server, id, moved, openIn } = await shop(t, withRemote);
  const [early, late, clone] = ["early", "late", "clone"].map((name) => join(world.home, name));
  for (const copy of [early, late]) execFileSync("cp", ["-a", root, copy]);
  world.git(world.home, "clone", "-q", root, clone);
  world.git(clone, "remote", "set-url", "origin", REMOTE);
  assert.deepEqual(await openIn(early), []);
  assert.equal((await world.json(["link", server.origin], { cwd: early })).moved, 0);

  await server.stop();
  renameSync(root, moved);
  for (const other of [early, late, clone]) assert.deepEqual(await openIn(other), []);
  assert.deepEqual(await openIn(moved), [id]);
  assert.equal((await world.json(["list"], { cwd: late })).related, undefined);
});

test("a new repository at the old path takes nothing, whichever is seen first", async (t) => {
  for (const make of [withRemote, (world) => world.project("shop")]) {
    const { world, root, page, id, moved, openIn } = await shop(t, make);
    await world.json(["pause"], { cwd: root });
    renameSync(root, moved);
    make(world);
    assert.deepEqual([await openIn(root), await openIn(moved), await openIn(root)], [[], [id], []]);
    assert.deepEqual([await isPaused(world, root), await isPaused(world, moved)], [false, true]);

    rmSync(moved, { recursive: true });
    world.project("store");
    const later = await page.send("edit", edit("other"));
    assert.deepEqual([await openIn(root), await openIn(moved)], [[], []]);
    assert.deepEqual(idsOf(await world.json(["list", "--project", page.projectId])), [id, later]);
  }
});

test("two projects may swap paths, and a symlink may stay behind", async (t) => {
  const { world, root, id, moved, openIn } = await shop(t);
  const blog = world.project("blog");
  const blogId = await (await pageIn(world, blog)).send("edit", edit());
  renameSync(root, moved);
  renameSync(blog, root);
  renameSync(moved, blog);
  assert.deepEqual([await openIn(root), await openIn(blog)], [[blogId], [id]]);
  renameSync(blog, moved);
  symlinkSync(moved, blog);
  assert.deepEqual([await openIn(blog), await openIn(moved)], [[id], [id]]);
});

test("a folder keeps its edits when it becomes a repository", async (t) => {
  const { world, root, id, openIn } = await shop(t, outsideGit);
  world.git(root, "init", "-q");
  assert.deepEqual(await openIn(root), [id]);
});

test("worktrees and nested repositories keep their own edits through a move", async (t) => {
  const { world, root, id, moved, openIn } = await shop(t);
  const [feature, branch] = [join(world.home, "feature"), join(world.home, "branch")];
  world.git(root, "worktree", "add", "-q", feature);
  const featureId = await (await pageIn(world, feature)).send("edit", edit());
  await (await pageIn(world, world.project("shop/vendor/ui"))).send("edit", edit());
  world.git(root, "worktree", "move", feature, branch);
  assert.deepEqual(await openIn(branch), [featureId]);

  renameSync(root, moved);
  const list = await world.json(["list"], { cwd: moved });
  assert.deepEqual(idsOf(list), [id]);
  assert.deepEqual(list.related.map(({ root }) => root).sort(), [branch, join(moved, "vendor/ui")]);
  assert.deepEqual(await openIn(branch), [featureId]);
  world.git(moved, "worktree", "repair");
  assert.deepEqual(await openIn(branch), [featureId]);
});

test("a link, a tunnel's page and a monorepo's app follow when the folder above is renamed", async (t) => {
  const world = await World.running(t);
  const root = world.project("code/mono", { "apps/web/package.json": "{}", "apps/web/src/Button.jsx": "" });
  const forwarder = () => world.devServer(world.home, { title: "ssh" });
  const [linked, named] = [await forwarder(), { ...(await forwarder()), path: join(root, "apps/web") }];
  await world.json(["link", linked.origin, named.path]);
  const pages = [await openPage(world, linked), await openPage(world, named)];
  renameSync(join(world.home, "code"), join(world.home, "wörk"));

  const agent = await connectAgent(world, join(world.home, "wörk/mono"));
  await agent.call("get_pending_edits");
  for (const page of pages) await page.send("edit", edit());
  const { annotations } = await agent.call("get_pending_edits");
  assert.deepEqual(
    annotations.map(({ source }) => source.fileName),
    ["apps/web/src/Button.jsx", "apps/web/src/Button.jsx"],
  );
  assert.equal((await openPage(world, linked)).sessionId, pages[0].sessionId);
  assert.equal((await openPage(world, named)).sessionId, pages[1].sessionId);
});

test("after a move to another disk, the agent is told, and a link brings edits, tab and pause along", async (t) => {
  const { world, root, server, page, id, moved, openIn } = await shop(t, withRemote);
  await world.json(["pause"], { cwd: root });
  await server.stop();
  // This is what `mv` does between disks.
  mkdirSync(moved);
  execFileSync("cp", ["-a", `${root}/.`, moved]);
  rmSync(root, { recursive: true });

  const { annotations, hint } = await (await connectAgent(world, moved)).call("get_pending_edits");
  assert.deepEqual(annotations, []);
  assert.match(hint, new RegExp(`was at ${root} .* folder is gone.*redline link`));
  assert.equal((await world.json(["link", page.origin], { cwd: world.project("blog") })).moved, 0);
  assert.equal((await world.json(["link", page.origin], { cwd: moved })).moved, 1);
  const later = await page.send("edit", edit("other"));
  assert.deepEqual(await openIn(moved), [id, later]);
  assert.equal(await isPaused(world, moved), true);
});
