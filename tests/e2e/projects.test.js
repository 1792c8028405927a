// How pages and agents find their project, with real processes, ports and git repositories.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { ERAS, connectAgent, idsOf } from "../support/agent.js";
import { edit, openPage, pageIn } from "../support/page.js";
import { World } from "../support/world.js";

async function rootOf(world, page) {
  return (await world.json(["status"])).projects.find(({ id }) => id === page.projectId).root;
}

test("subfolders and symlinks are one project; worktrees and clones are others", async (t) => {
  const world = await World.running(t);
  const shop = world.project("shop");
  symlinkSync(shop, join(world.home, "alias"));
  world.git(shop, "worktree", "add", "-q", "../feature");
  world.git(world.home, "clone", "-q", "shop", "clone");
  const idOf = async (folder) => (await openPage(world, { path: join(world.home, folder) })).projectId;

  const { projectId } = await pageIn(world, join(shop, "src"));
  assert.deepEqual([await idOf("shop"), await idOf("alias")], [projectId, projectId]);
  assert.equal(new Set([projectId, await idOf("feature"), await idOf("clone")]).size, 3);

  const feature = await pageIn(world, join(world.home, "feature"));
  const id = await feature.send("edit", edit());
  await (await pageIn(world, join(world.home, "clone"))).send("edit", edit());
  const agent = await connectAgent(world, shop);
  const list = await agent.call("get_pending_edits");
  assert.deepEqual(list.annotations, []);
  assert.deepEqual(list.related, [
    { projectId: feature.projectId, root: join(world.home, "feature"), open: 1 },
  ]);
  assert.match(list.hint, new RegExp(`related project .*projectId ${feature.projectId}`));
  assert.match(await agent.refusal("resolve_edit", { id }), new RegExp(feature.projectId));
  assert.equal((await agent.call("resolve_edit", { id, projectId: feature.projectId })).ok, true);
});

test("a project keeps its id whatever becomes of its remote", async (t) => {
  const world = await World.running(t);
  const shop = world.project("shop");
  const agent = await connectAgent(world, shop);
  const currentId = async () => {
    const { projectId } = await openPage(world, { path: shop });
    assert.equal((await agent.call("get_pending_edits")).project.id, projectId);
    return projectId;
  };
  const first = await currentId();
  await (await openPage(world, { path: shop })).send("edit", edit());
  world.git(shop, "remote", "add", "origin", "git@git.example:acme/shop.git");
  assert.equal(await currentId(), first);

  const config = join(shop, ".git/config");
  const respelled = '[Remote "origin"] ; moved\n\tURL = "https://git.example/Acme/shop/" # web\n';
  writeFileSync(
    config,
    `\ufeff${readFileSync(config, "utf8").split("[remote")[0]}${respelled}`.replaceAll("\n", "\r\n"),
  );
  assert.equal(await currentId(), first);

  writeFileSync(config, '[remote "origin"]\nurl = https://git.example/acme/shop\n');
  for (const change of [
    ["set-url", "origin", "https://git.example/team/store"],
    ["rename", "origin", "upstream"],
    ["remove", "upstream"],
  ]) {
    world.git(shop, "remote", ...change);
    assert.equal(await currentId(), first);
  }

  writeFileSync(config, '[remote "origin');
  assert.match(await agent.refusal("get_pending_edits"), /\.git\/config: it is no valid git config/);
});

test("a monorepo is one project, and each app's paths resolve against its own folder", async (t) => {
  const world = await World.running(t);
  const apps = ["apps/web", "apps/admin"];
  const files = apps
    .flatMap((app) => [`${app}/package.json`, `${app}/src/Button.jsx`])
    .map((file) => [file, ""]);
  const root = world.project("mono", Object.fromEntries(files));
  const pages = [await pageIn(world, join(root, apps[0])), await pageIn(world, join(root, apps[1]))];
  const ids = [await pages[0].send("edit", edit()), await pages[1].send("edit", edit())];

  const agent = await connectAgent(world, join(root, "apps/web"));
  const { annotations } = await agent.call("get_pending_edits");
  assert.deepEqual(
    annotations.map(({ source }) => source.fileName),
    apps.map((app) => `${app}/src/Button.jsx`),
  );
  for (const tool of ["get_pending_edits", "watch_edits"]) {
    assert.deepEqual(idsOf(await agent.call(tool, { sessionId: pages[1].sessionId })), [ids[1]]);
  }
  const stranger = await pageIn(world, world.project("blog"));
  assert.match(await agent.refusal("get_pending_edits", { sessionId: stranger.sessionId }), /no session/);
});

test("a session is one browser on one dev server", async (t) => {
  const world = await World.running(t);
  const { origin } = await world.devServer(world.project("shop"));
  const sessions = [];
  for (const page of [{}, { path: "/plants/palm" }, { userAgent: "Other/2" }, { workspaceId: "tab" }]) {
    sessions.push((await openPage(world, { origin, ...page })).sessionId);
  }
  assert.equal(sessions[0], sessions[1]);
  assert.equal(new Set(sessions).size, 3);
});

test("a reused port belongs to whoever holds it now", async (t) => {
  const world = await World.running(t);
  const [shop, blog] = [world.project("shop"), world.folder("blog", { "package.json": "{}" })];
  const server = await world.devServer(shop);
  const before = await openPage(world, server);
  await server.stop();
  const after = await openPage(world, await world.devServer(blog, { port: server.port }));
  assert.deepEqual([await rootOf(world, before), await rootOf(world, after)], [shop, blog]);
});

test("home is never a project, even with a repository in it", async (t) => {
  const world = await World.running(t);
  world.git(world.home, "init", "-q");
  const app = world.folder("app", { "package.json": "{}" });
  assert.equal(await rootOf(world, await pageIn(world, app)), app);
  assert.equal(await rootOf(world, await pageIn(world, world.folder("notes"))), null);
  assert.equal(await rootOf(world, await openPage(world, { path: world.home })), null);
  const agent = await connectAgent(world, world.home, { args: ["--project", world.home] });
  assert.match(await agent.refusal("get_pending_edits"), /not started inside a project/);
});

test("a forwarded page waits unlinked, and linking brings its edits and tokens along", async (t) => {
  const world = await World.running(t);
  const [shop, bystander] = [world.project("shop"), world.project("bystander")];
  const page = await openPage(world, await world.devServer(bystander, { title: "ssh" }));
  const key = { "x-idempotency-key": "once" };
  const inContainer = edit("buy", { source: { file: "/srv/container/src/Button.jsx", line: 3 } });
  const id = await page.send("edit", inContainer, key);
  assert.deepEqual(idsOf(await world.json(["list"], { cwd: bystander })), []);

  const agent = await connectAgent(world, shop);
  const { hint, cursor } = await agent.call("watch_edits", { timeoutSeconds: 0 });
  assert.match(
    hint,
    new RegExp(`${page.origin} \\(projectId ${page.projectId}\\).* forwarded by ssh.*redline link`),
  );
  const unlinked = await agent.call("get_pending_edits", { projectId: page.projectId });
  assert.deepEqual(unlinked.project, { id: page.projectId, name: page.origin, root: null });

  const watching = agent.call("watch_edits", { cursor });
  assert.equal((await world.json(["link", page.origin], { cwd: shop })).moved, 1);
  const [moved] = (await watching).annotations;
  assert.deepEqual(
    [moved.id, moved.sessionId, moved.source.fileName],
    [id, page.sessionId, "src/Button.jsx"],
  );
  assert.equal(await page.send("edit", inContainer, key), id);
  assert.equal((await openPage(world, page)).sessionId, page.sessionId);

  await page.send("edit", edit("other", { source: { file: "/[project]/src/OtherApp.jsx" } }));
  const { annotations } = await agent.call("get_pending_edits");
  assert.deepEqual(
    annotations.map(({ summary }) => /source file is not in this project/.test(summary)),
    [false, true],
  );

  await world.json(["link", page.origin, "--remove"]);
  assert.equal(await rootOf(world, await openPage(world, page)), null);
});

test("a forced link outranks the port, which outranks a link", async (t) => {
  const world = await World.running(t);
  const [served, named, linked] = ["served", "named", "linked"].map((name) => world.project(name));
  const { origin } = await world.devServer(served);
  const found = async (path) => rootOf(world, await openPage(world, { origin, path }));
  await world.json(["link", origin, linked]);
  assert.deepEqual(
    [await found("/"), await found(join(named, "src")), await found(named)],
    [served, served, null],
  );
  await world.json(["link", origin, linked, "--force"]);
  assert.deepEqual([await found("/"), await found(named)], [linked, linked]);
});

test("a page that names an unrelated project waits until the user links it", async (t) => {
  const world = await World.running(t);
  const [shop, blog] = [world.project("shop"), world.project("blog")];
  const { origin } = await world.devServer(shop);
  const page = await openPage(world, { origin, path: blog });
  const id = await page.send("edit", edit());
  const agent = await connectAgent(world, blog);
  const { annotations, hint } = await agent.call("get_pending_edits");
  assert.deepEqual(annotations, []);
  assert.match(hint, new RegExp(`it names ${blog}, but its dev server runs in ${shop}`));

  const found = async (page) => rootOf(world, await openPage(world, { ...page, path: blog }));
  for (const other of [
    origin.replace("localhost", "127.0.0.1"),
    origin.replace("localhost", "blog.localhost"),
  ]) {
    assert.equal(await found({ origin: other }), null);
  }
  await world.json(["link", origin, blog]);
  assert.deepEqual(idsOf(await agent.call("get_pending_edits")), [id]);
  assert.equal(await found(page), blog);
  await world.json(["link", origin, shop]);
  assert.equal(await found(page), shop);
});

test("a page stays its dev server's after that has stopped, until another takes the port", async (t) => {
  const world = await World.running(t);
  const [shop, blog] = [world.project("shop"), world.project("blog")];
  const server = await world.devServer(shop);
  const found = async (path) => rootOf(world, await openPage(world, { ...server, path }));
  assert.equal(await found(blog), null);
  await server.stop();
  await world.restart();
  assert.deepEqual([await found(blog), await found(shop)], [null, shop]);
  const tunnel = await world.devServer(world.home, { port: server.port, title: "ssh" });
  assert.equal(await found(blog), blog);
  await tunnel.stop();
  assert.equal(await found(blog), blog);
});

test("a page may name a related project, or any if nothing says whose it is", async (t) => {
  const world = await World.running(t);
  const mono = world.project("mono", { "package.json": "{}", "apps/web/package.json": "{}" });
  const [nested, blog] = [world.project("mono/vendor/ui"), world.project("blog")];
  const [feature, clone] = [join(world.home, "feature"), join(world.home, "clone")];
  world.git(mono, "worktree", "add", "-q", feature);
  world.git(world.home, "clone", "-q", mono, clone);
  for (const [cwd, title, path, expected] of [
    [mono, "node", join(mono, "apps/web"), mono],
    [join(mono, "apps/web"), "node", mono, mono],
    [mono, "node", feature, feature],
    [mono, "node", nested, nested],
    [nested, "node", mono, mono],
    [mono, "node", clone, null],
    [mono, "docker-proxy", blog, blog],
    [world.home, "node", blog, blog],
  ]) {
    const { origin } = await world.devServer(cwd, { title });
    assert.equal(
      await rootOf(world, await openPage(world, { origin, path })),
      expected,
      `${title} in ${cwd}`,
    );
  }

  const { origin } = await world.devServer(world.home, { title: "docker-proxy" });
  await world.json(["link", origin, mono]);
  const found = async (path) => rootOf(world, await openPage(world, { origin, path }));
  assert.deepEqual([await found("/app"), await found(feature), await found(blog)], [mono, feature, null]);
});

test("an edit whose source is in another repository says so", async (t) => {
  const world = await World.running(t);
  const [host, remote, nested] = ["host", "remote", "host/vendor/ui"].map((name) => world.project(name));
  world.folder("remote/node_modules/kit", { "package.json": "{}", "Button.jsx": "" });
  symlinkSync(remote, join(host, "linked"));
  const [page, remoteServer] = [await pageIn(world, host), await world.devServer(remote)];
  const agent = await connectAgent(world, host);
  const usedHere = { callSite: { file: "src/Button.jsx", line: 1 } };
  const cases = [
    [`${remote}/src/Button.jsx`, remote, true],
    [`/@fs${remote}/src/Button.jsx?t=1`, remote, true],
    ["/[project]/../remote/src/Button.jsx", remote, true],
    ["linked/src/Button.jsx", remote, true],
    [`${remoteServer.origin}/src/Button.jsx`, remote, true],
    [`${remote}/src/Button.jsx`, remote, false, usedHere],
    ["vendor/ui/src/Button.jsx", nested, false],
    [`${page.origin}/src/Button.jsx`, undefined, false],
    [`${remote}/node_modules/kit/Button.jsx`, undefined, false],
    ["src/Gone.jsx", undefined, false],
  ];
  for (const [index, [file, root, isWarned, more]] of cases.entries()) {
    await page.send("edit", edit(`element${index}`, { source: { file, line: 1 }, ...more }));
    const { summary, source } = (await agent.call("get_pending_edits")).annotations[index];
    assert.equal(summary.match(/its source is in another repository, (.*)\]/)?.[1], root, file);
    assert.equal(/not in this project, so ask the user/.test(summary), isWarned, file);
    if (root === remote) assert.equal(source.fileName, file);
  }
});

test("a slow folder holds up no answer, and its page moves in once it is read", async (t) => {
  const world = await World.running(t);
  const shop = world.project("shop");
  const server = await world.devServer(shop);
  const earlier = await openPage(world, server);
  const agent = await connectAgent(world, world.home);
  const watching = agent.call("watch_edits", { projectId: earlier.projectId });

  // Reading a pipe hangs until someone writes to it, as a folder does behind a privacy prompt.
  const [config, pipe] = [join(shop, ".git/config"), join(shop, ".git/pipe")];
  rmSync(config);
  execFileSync("mkfifo", [config]);
  const page = await openPage(world, server);
  assert.equal(await rootOf(world, page), null);
  const id = await page.send("edit", edit());
  assert.match(
    (await world.redline(["list"], { cwd: shop })).stderr,
    new RegExp(`cannot read ${shop}: .*no answer`),
  );

  renameSync(config, pipe);
  await writeFile(pipe, "");
  const [moved] = (await watching).annotations;
  assert.deepEqual(
    [moved.id, moved.sessionId, moved.source.fileName],
    [id, earlier.sessionId, "src/Button.jsx"],
  );
  assert.equal(await page.send("edit", edit()), id);
  await server.stop();
  assert.equal(await rootOf(world, await openPage(world, server)), null);
});

test("an agent's project comes from the first sign that names a folder", async (t) => {
  const world = await World.running(t);
  const [flag, claude, cursor, cwd, root] = ["flag", "claude", "a,b", "cwd", "my root"].map((name) =>
    world.project(name),
  );
  const all = { CLAUDE_PROJECT_DIR: claude, WORKSPACE_FOLDER_PATHS: cursor };
  const unmarked = world.folder("unmarked");
  for (const [folder, options, expected] of [
    [cwd, { args: ["--project", "../flag"], env: all }, flag],
    [cwd, { args: ["--project", unmarked] }, unmarked],
    [cwd, { args: ["--project", "${workspaceFolder}"], env: all }, claude],
    [cwd, { env: { ...all, CLAUDE_PROJECT_DIR: "" } }, cursor],
    [cwd, { env: { WORKSPACE_FOLDER_PATHS: `${flag}/gone,${flag}/src,${flag}` } }, flag],
    [join(cwd, "src"), { roots: [root] }, cwd],
    ...ERAS.map((era) => [unmarked, { era, roots: [root] }, root]),
  ]) {
    const agent = await connectAgent(world, folder, options);
    assert.equal((await agent.call("get_pending_edits")).project.root, expected, JSON.stringify(options));
  }
});

test("an agent with no project, or several, is told which there are", async (t) => {
  const world = await World.running(t);
  const [shop, blog] = [world.project("shop"), world.project("blog")];
  const page = await pageIn(world, shop);
  const id = await page.send("edit", edit());
  for (const options of [
    {},
    { env: { WORKSPACE_FOLDER_PATHS: `${shop},${blog}` } },
    { roots: [shop, blog] },
  ]) {
    const agent = await connectAgent(world, "/", options);
    for (const tool of [
      "get_pending_edits",
      "list_all_annotations",
      "export_all_annotations",
      "watch_edits",
    ]) {
      assert.match(await agent.refusal(tool), new RegExp(`projectId.*${page.projectId} \\(shop, ${shop}\\)`));
    }
    assert.equal((await agent.call("get_edit_details", { id })).id, id);
    const [listed] = (await agent.call("list_projects")).projects;
    assert.deepEqual([listed.id, listed.open, listed.sessions[0].origin], [page.projectId, 1, page.origin]);
  }
});
