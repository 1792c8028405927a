// Many at once, and those who stall.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { connectAgent, idsOf } from "../support/agent.js";
import { comment, edit, http, openPage, pageIn, sendMany } from "../support/page.js";
import { call, cancel, Conversation, initialize } from "../support/rpc.js";
import { ENTRYPOINT, eventually, memoryMb, ON_LINUX, World } from "../support/world.js";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, number) => make(number)));

test("fifty agents and fifty pages in ten projects share the work, and none sees another project's", async (t) => {
  const world = await World.running(t);
  await times(10, async (number) => {
    const root = world.project(`project${number}`);
    const { origin } = await world.devServer(root);
    const pages = await times(5, (tab) => openPage(world, { origin, workspaceId: `tab${tab}` }));
    const agents = await times(5, () => connectAgent(world, root));
    return { root, pages, agents, words: `For project ${number}` };
  }).then(async (projects) => {
    const sentIn = await Promise.all(projects.map(workThrough));
    for (const [number, { root, agents }] of projects.entries()) {
      const { annotations } = await world.json(["list", "--all"], { cwd: root });
      assert.deepEqual(
        annotations.map(({ id, status }) => [id, status]).sort(),
        sentIn[number].map((id) => [id, "resolved"]),
      );
      assert.match(
        await agents[0].refusal("get_edit_details", { id: sentIn.at(number - 1)[0] }),
        /another project/,
      );
    }
  });
});

async function workThrough({ pages, agents, words }) {
  const taken = [];
  const work = async (agent) => {
    while (taken.length < 20) {
      for (const { id, commentText } of (await agent.call("watch_edits", { claim: true, timeoutSeconds: 1 }))
        .annotations) {
        taken.push(id);
        assert.equal(commentText, words);
        await agent.call("resolve_edit", { id });
      }
    }
  };
  const send = (number) => pages[number % 5].send("comment", comment(words, `b${number}`));
  const [sent] = await Promise.all([times(20, send), ...agents.map(work)]);
  assert.deepEqual(taken.sort(), sent.sort());
  return sent;
}

async function shop(t) {
  const world = await World.running(t);
  const root = world.project("shop");
  const [page, agent] = [await pageIn(world, root), await connectAgent(world, root)];
  let rounds = 0;
  async function othersAreServed() {
    const id = await page.send("edit", edit(`other${rounds++}`, { exportMarkdown: "x".repeat(500_000) }));
    assert.equal((await agent.call("dismiss_edit", { id })).results[0].changed, true);
  }
  async function stall(bytes) {
    const socket = connect(world.port, "127.0.0.1").on("error", () => {});
    world.onClose(() => socket.destroy());
    await new Promise((written) => socket.write(bytes, written));
    return socket;
  }
  const head = (line) =>
    `${line} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer ${page.accessToken}\r\n`;
  await othersAreServed();
  return { world, root, page, agent, othersAreServed, stall, head };
}

test(
  "an agent that reads no answers holds bounded memory, and gets them all once it reads",
  ON_LINUX,
  async (t) => {
    const { world, root, page, agent, othersAreServed } = await shop(t);
    const id = await page.send("edit", edit("long", { exportMarkdown: "x".repeat(20_000) }));
    const before = memoryMb(world.broker);
    const stalled = world.spawn(ENTRYPOINT, [], { cwd: root });
    // Their answers come to 120 MB.
    const calls = await times(3000, (number) => call(number + 1, "get_edit_details", { id }));
    stalled.stdin.write([initialize(0), ...calls, ""].join("\n"));
    let counted;
    await eventually(async () => {
      const earlier = counted;
      counted = (await world.json(["stats"])).tools.find(({ tool }) => tool === "get_edit_details").calls;
      assert.equal(counted, earlier);
    });
    await othersAreServed();
    assert.deepEqual(idsOf(await agent.call("get_pending_edits")), [id]);
    assert.ok(counted < 600, `${counted} calls were made`);

    let lines = 0;
    while (lines <= calls.length) {
      await once(stalled.stdout, "readable");
      lines += String(stalled.stdout.read() ?? "").split("\n").length - 1;
    }
    assert.ok(memoryMb(stalled, "VmHWM") < 40 && memoryMb(world.broker, "VmHWM") < before + 60);
  },
);

test("an agent with all the watches it may have can still call, cancel and leave", async (t) => {
  const world = await World.running(t);
  const agent = new Conversation(world, [], { cwd: world.project("shop") });
  const watch = (id, timeoutSeconds = 600) => call(id, "watch_edits", { timeoutSeconds });
  await agent.ask(initialize(0));
  agent.send(...(await times(1000, (number) => watch(number + 1))));
  const { result } = await agent.ask(watch("over"));
  assert.match(result.isError && result.content[0].text, /1000 watches are open/);
  const list = await agent.ask(call("list", "get_pending_edits"));
  assert.deepEqual(list.result.structuredContent.annotations, []);
  agent.send(cancel(1));
  assert.equal((await agent.ask(watch("in its place", 0))).result.structuredContent.timedOut, true);
  assert.deepEqual(await agent.end(), [0, null]);
});

test(
  "half-sent requests and unread event streams hold bounded memory, and shut nobody out",
  ON_LINUX,
  async (t) => {
    const { world, page, othersAreServed, stall, head } = await shop(t);
    const before = memoryMb(world.broker);
    await times(20, () => stall(`${head("GET /v1/page/states")}\r\n`));
    await sendMany(page, "changes the state", 100);
    // Held whole, these would take 150 MB.
    const half = Buffer.from(
      `${head("POST /v1/annotations/edit")}content-length: 2000000\r\n\r\n${" ".repeat(1_500_000)}`,
    );
    await times(100, () => stall(half));
    await othersAreServed();
    const oldest = await stall("POST /v1/boot");
    const closed = once(oldest.resume(), "close").catch(() => {});
    for (let count = 0; count < 600; count++) await stall(head("POST /v1/bootstrap"));
    await Promise.all([othersAreServed(), closed]);
    assert.ok(
      memoryMb(world.broker, "VmHWM") < before + 60,
      `${memoryMb(world.broker, "VmHWM")} MB, from ${before}`,
    );
  },
);

test("endless bootstraps and refused origins are forgotten, and other pages are not", async (t) => {
  const { world, root, page, othersAreServed } = await shop(t);
  const quiet = await openPage(world, { origin: "http://localhost:2", path: root });
  const flood = (make) =>
    times(12, async (lane) => {
      for (let step = 0; step < 100; step++) await make(lane * 100 + step);
    });
  const first = await openPage(world, { origin: page.origin, path: root, workspaceId: "first" });
  await flood((number) => openPage(world, { origin: page.origin, path: root, workspaceId: `tab${number}` }));
  assert.equal((await first.post("/v1/annotations/edit", edit())).status, 401);
  await quiet.send("edit", edit());

  await flood((number) =>
    http(world, "/v1/bootstrap", { body: { client: { origin: `https://${number}.example.test` } } }),
  );
  await flood((number) =>
    http(world, "/v1/bootstrap", { headers: { origin: `https://${number}.example.test` }, body: {} }),
  );
  const { projects, refusedOrigins } = await world.json(["status"]);
  assert.ok(projects.length < 1070, `${projects.length} projects`);
  assert.equal(refusedOrigins.length, 20);
  await othersAreServed();
});

test(
  "with few file handles, crowds shut out no page, and an agent too many is told why",
  ON_LINUX,
  async (t) => {
    const world = World.stopped(t);
    await world.serve({}, ["prlimit", "--nofile=256"]);
    const root = world.project("shop");
    const [page, agent] = [await pageIn(world, root), await connectAgent(world, root)];
    const crowd = async (address, bytes) => {
      const sockets = await times(300, () =>
        connect(...address)
          .on("error", () => {})
          .resume(),
      );
      world.onClose(() => sockets.forEach((socket) => socket.destroy()));
      await Promise.all(sockets.map((socket) => new Promise((written) => socket.write(bytes, written))));
      return sockets;
    };
    const head = (line) =>
      `${line} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer ${page.accessToken}\r\n`;
    const upgrade = "connection: upgrade\r\nupgrade: websocket\r\nsec-websocket-version: 13\r\n";
    const port = [world.port, "127.0.0.1"];
    for (let count = 0; count < 300; count++) {
      const socket = connect(...port).on("error", () => {});
      world.onClose(() => socket.destroy());
      socket.write(
        `${head(`GET /v1/page/socket?page=p${count}&token=${page.accessToken}`)}${upgrade}sec-websocket-key: ${"A".repeat(22)}==\r\n\r\n`,
      );
      assert.match(String((await once(socket, "data"))[0]), /^HTTP\/1.1 101/);
    }
    await crowd(
      port,
      `${head("POST /v1/annotations/edit")}content-length: 200000\r\n\r\n${" ".repeat(70_000)}`,
    );
    const greeting = JSON.stringify({ role: "agent", agentId: "crowd", pid: process.pid });
    const agents = await crowd([`${world.redlineHome}/redline.sock`], `${greeting}\n`);

    const id = await (await pageIn(world, root)).send("edit", edit());
    assert.deepEqual(idsOf(await agent.call("watch_edits", { claim: true })), [id]);
    assert.equal((await world.json(["status"])).running, true);
    const late = await connectAgent(world, root);
    assert.match(await late.refusal("get_pending_edits"), /no file handles left.*ulimit -n/);
    agents.forEach((socket) => socket.destroy());
    assert.deepEqual(idsOf(await late.call("get_pending_edits")), [id]);
  },
);

test(
  "a store that cannot be opened for want of file handles is not called a failing disk",
  ON_LINUX,
  async (t) => {
    const world = await World.running(t);
    const agent = await connectAgent(world, world.project("shop"));
    await world.run("prlimit", ["--pid", String(world.broker.pid), "--nofile=3"]);
    // More at once than it has readers open.
    await eventually(async () => {
      const answers = await times(20, () => agent.callTool("list_projects", {}));
      const failures = answers.filter(({ isError }) => isError).map(({ content }) => content[0].text);
      assert.ok(
        failures.length > 0 && failures.every((text) => /too many files open/.test(text)),
        failures[0],
      );
    });
  },
);
