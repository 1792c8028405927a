// `wrap --shared`: several clients on one server, with kills and stalls on both sides.

import assert from "node:assert/strict";
import { chmodSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Conversation, call, cancel, initialize, request } from "../support/rpc.js";
import { isRunning, SharedServer } from "../support/shared-server.js";
import { assertFails, ENTRYPOINT, eventually, freeze, World } from "../support/world.js";

const heardCalls = (server, count) =>
  eventually(() => assert.equal(server.heard("tools/call").length, count));
const statusOf = async ({ world }) => JSON.parse((await world.redline(["status", "--json"])).stdout);
const checkOf = async ({ world }) => {
  const { stdout } = await world.redline(["doctor", "--json"], { env: { PATH: "", REDLINE_PORT: "0" } });
  return JSON.parse(stdout).checks.find(({ name }) => name === "shared server");
};

test("five official clients share one bridge, through kills of a client, the bridge and its host", async (t) => {
  const server = new SharedServer(t);
  let agents = await Promise.all([..."abcde"].map((name) => server.agent(name)));
  const round = () =>
    Promise.all(
      agents.map(async ({ client }, place) => {
        const [own, progress] = [`for ${place}`, []];
        const params = { name: "build", arguments: { own, progress: own, delayMs: 150 - 20 * place } };
        const onprogress = ({ message }) => progress.push(message);
        const result = await client.callTool(params, undefined, { onprogress });
        assert.deepEqual([result.own, result.structuredContent], [own, { built: true }]);
        // The client drops progress that it reads together with the answer.
        assert.ok(progress.every((message) => message === own));
      }),
    );
  const starts = () =>
    ["started", "initialize", "notifications/initialized"].map((m) => server.heard(m).length);
  const hang = async () => {
    const before = server.heard("tools/call").length;
    const calls = agents.map((agent) => agent.callTool("build", { never: true }).catch(String));
    await heardCalls(server, before + agents.length);
    return calls;
  };
  await round();
  assert.deepEqual(starts(), [1, 1, 1]);

  const open = await hang();
  process.kill(agents[0].client.transport.pid, "SIGKILL");
  agents = agents.slice(1);
  await eventually(() => assert.equal(server.heard("notifications/cancelled").length, 1));
  agents.push(await server.agent("f"));
  await round();
  assert.deepEqual(starts(), [1, 1, 1]);

  process.kill(server.pid, "SIGKILL");
  for (const failure of await Promise.all([...open.slice(1)])) assert.match(failure, /shared server ended/);
  await eventually(round);
  assert.deepEqual(starts(), [2, 2, 2]);

  const [openAgain, second] = [await hang(), server.pid];
  process.kill(server.hostPid, "SIGKILL");
  for (const failure of await Promise.all(openAgain)) assert.match(failure, /shared server ended/);
  await round();
  assert.deepEqual(starts(), [3, 3, 3]);
  await eventually(() => assert.ok(!isRunning(second)));
});

test("equal ids and tokens of two clients stay apart, and a cancellation reaches only its own call", async (t) => {
  const server = new SharedServer(t);
  const clients = await Promise.all([server.client(), server.client()]);
  const slow = (own) => ({
    name: "plain",
    arguments: { own, progress: own, never: true },
    _meta: { progressToken: "p" },
  });
  clients.forEach((client, own) => client.send(request("same", "tools/call", slow(`call ${own}`))));
  for (const [own, client] of clients.entries()) {
    const { params } = JSON.parse(await client.line(1));
    assert.deepEqual(params, { progressToken: "p", progress: 1, message: `call ${own}` });
  }
  assert.match((await clients[0].ask(call("same", "plain"))).error.message, /An open request has this id/);

  clients[1].send(cancel("unknown"), cancel("same"));
  const { id } = server.heard("tools/call").find(({ params }) => params.arguments.own === "call 1");
  const cancelled = () => server.heard("notifications/cancelled").map(({ params }) => params.requestId);
  await eventually(() => assert.deepEqual(cancelled(), [id]));
});

test("the handshake is made once, without roots, and each client gets a revision that it knows", async (t) => {
  const server = new SharedServer(t);
  const [refused, first, older] = [server.conversation(), server.conversation(), server.conversation()];
  assert.match((await refused.ask(request(1, "initialize", {}))).error.message, /Cannot initialize/);
  const params = {
    ...JSON.parse(initialize(1, "2025-11-25")).params,
    capabilities: { roots: {}, sampling: {} },
  };
  first.send(
    request(1, "initialize", params),
    request(undefined, "notifications/initialized"),
    call(2, "plain"),
  );
  await first.answer(2);
  assert.equal((await older.ask(initialize(1, "2024-11-05"))).result.protocolVersion, "2024-11-05");
  assert.equal((await refused.ask(initialize(2, "2030-01-01"))).result.protocolVersion, "2025-11-25");
  const capabilities = server.heard("initialize").map(({ params }) => params.capabilities);
  assert.deepEqual(capabilities, [undefined, { sampling: {} }]);
});

test("a client that tries the stateless revision first does not shut out those that lack it", async (t) => {
  const discover = (name) =>
    request(1, "server/discover", { _meta: { "io.modelcontextprotocol/clientInfo": { name } } });
  const server = new SharedServer(t);
  const trying = server.conversation();
  assert.equal((await trying.ask(discover("modern"))).error.code, -32601);
  assert.ok((await trying.ask(initialize(2))).result && (await server.client()).messages[0].result);
  assert.deepEqual([trying.lines.length, server.heard("initialize").length], [2, 1]);

  // Without a name the stand-in refuses the handshake, as a server does that is only stateless.
  assert.deepEqual((await new SharedServer(t).conversation().ask(discover(""))).result, {});
});

test("a server's own request goes to the one client with a call open, and to nobody when in doubt", async (t) => {
  const server = new SharedServer(t);
  const [idle, busy] = [await server.client(), await server.client()];
  const asking = (id) => call(id, "plain", { never: true, say: { id, method: "elicitation/create" } });
  const answer = (id, from) => JSON.stringify({ jsonrpc: "2.0", id, result: { from } });
  busy.send(asking("one"));
  assert.equal(JSON.parse(await busy.line(1)).method, "elicitation/create");
  idle.send(answer("one", "idle"), asking("two"));
  await eventually(() => assert.match(server.heard()[0].error.message, /not clear which client/));
  busy.send(answer("one", "busy"));
  await eventually(() => assert.deepEqual(server.heard()[1].result, { from: "busy" }));

  busy.send(call(3, "plain", { say: { method: "notifications/tools/list_changed" } }));
  assert.equal(JSON.parse(await idle.line(1)).method, "notifications/tools/list_changed");
});

test("a client that is frozen or reads nothing delays no other, and later gets one answer to each request", async (t) => {
  const server = new SharedServer(t);
  const [frozen, deaf, other] = await Promise.all([server.client(), server.client(), server.client()]);
  frozen.send(call(1, "plain", { bytes: 2 << 20, delayMs: 300 }));
  await heardCalls(server, 1);
  await freeze(frozen.child.pid);
  deaf.child.stdout.pause();
  // More than the host keeps for one client.
  const ids = Array.from({ length: 40 }, (_, id) => id);
  deaf.send(...ids.map((id) => call(id, "plain", { bytes: 2 << 20, structuredContent: {} })));
  await heardCalls(server, 41);
  assert.equal((await other.ask(call(1, "plain", { own: "other", delayMs: 400 }))).result.own, "other");

  frozen.child.kill("SIGCONT");
  assert.equal((await frozen.answer(1)).result.content[0].text.length, 2 << 20);
  deaf.child.stdout.resume();
  await deaf.line(ids.length);
  assert.equal((await deaf.ask(call("again", "plain"))).error, undefined);
  const answers = deaf.messages.filter(({ id }) => Number.isInteger(id));
  assert.deepEqual(
    answers.map(({ id }) => id).sort((a, b) => a - b),
    ids,
  );
  assert.match(answers.at(-1).error.message, /too far behind/);
  assert.equal(server.pids.length, 1);
});

test("what cannot be passed on is answered in its place, and stderr is shown once", async (t) => {
  const server = new SharedServer(t);
  const [first, second] = [await server.client(), await server.client()];
  second.send('{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"x":NaN}}');
  assert.equal((await second.answer(1)).error.code, -32700);
  assert.match((await second.ask(call(2, "plain", { latin1: "café" }))).error.message, /not valid JSON/);
  assert.match((await second.ask(call(3, "plain", { bytes: 65 << 20 }))).error.message, /over 64 MiB/);
  assert.ok(
    (await second.ask(call(4, "plain", { stderr: "a remark", say: { id: 4, level: "info" } }))).result,
  );
  await eventually(() => assert.match(first.stderr, /(?=.*a remark\n)(?=.*"level":"info")/s));
  assert.equal(second.stderr, "");

  assert.match(
    (await second.ask(call(5, "plain", { closeStdout: true }))).error.message,
    /shared server ended/,
  );
  assert.ok((await second.ask(call(6, "plain"))).result);
  assert.deepEqual(server.pids.map(isRunning), [false, true]);
});

test("the server stays for the next client, and ends when none has come", async (t) => {
  const kept = new SharedServer(t);
  assert.deepEqual(await (await kept.client()).end(), [0, null]);
  await eventually(async () => assert.deepEqual((await statusOf(kept)).sharedServers[0].clients, []));
  await kept.client();
  assert.equal(kept.pids.length, 1);

  const brief = new SharedServer(t, ["--linger", "0.2"]);
  const [leaving, staying] = [await brief.client(), await brief.client()];
  await leaving.end();
  assert.ok((await staying.ask(call(1, "plain", { delayMs: 500 }))).result);
  await staying.end();
  await eventually(() => assert.ok(!isRunning(brief.pid)));
  assert.deepEqual(
    [await statusOf(brief), readdirSync(join(brief.world.redlineHome, "mcp"))],
    [{ running: false }, []],
  );
});

test("another Xcode, or a relative path in another folder, is another server", async (t) => {
  const server = new SharedServer(t);
  const [shop, blog] = ["shop", "blog"].map((name) => server.world.folder(name));
  await server.client({ cwd: shop });
  await server.client({ cwd: blog, env: { EDITOR: "vi" } });
  assert.equal(server.pids.length, 1);
  await server.client({ env: { MCP_XCODE_PID: "1" } });
  assert.equal(server.pids.length, 2);
  server.args.push("--root=.");
  for (const cwd of [shop, blog, shop]) await server.client({ cwd });
  assert.equal(server.pids.length, 4);
});

test("only its user can reach it, and status and doctor show it with or without Redline", async (t) => {
  const server = new SharedServer(t);
  const { world } = server;
  const folder = world.folder("rl/mcp");
  [world.redlineHome, folder].forEach((path) => chmodSync(path, 0o755));
  const client = await server.client();
  const modes = [folder, join(folder, readdirSync(folder)[0])].map((path) => statSync(path).mode & 0o777);
  assert.deepEqual(modes, [0o700, 0o600]);

  const clients = [{ name: "script", pid: client.child.pid }];
  const sharedServers = [
    { name: "sloppy", command: server.command, pid: server.pid, clients, stalled: false },
  ];
  assert.deepEqual(await statusOf(server), { running: false, sharedServers });
  assert.match(
    (await world.redline(["status"])).stdout,
    /^Shared servers\n {2}sloppy {2}process \d+ {2}1 client/,
  );
  assert.match((await checkOf(server)).message, /^sloppy is running \(process \d+\) for 1 client$/);

  await world.serve();
  assert.deepEqual((await world.json(["status"])).sharedServers, sharedServers);
  await client.ask(call(1, "build"));
  await eventually(async () => {
    const record = await world.json(["audit"]);
    assert.deepEqual([record.server, record.client, record.tool], ["sloppy", "script", "build"]);
  });
});

test("a command that cannot be run is named to each client, as is wrong usage", async (t) => {
  const world = World.stopped(t);
  const wrap = (...args) => world.run(ENTRYPOINT, ["wrap", ...args]);
  for (const result of await Promise.all([1, 2, 3].map(() => wrap("--shared", "--", "no-such-server"))))
    assertFails(result, 127, /cannot run `no-such-server`/);
  assertFails(await wrap("--linger", "5"), 2, /--linger needs --shared/);
  assertFails(await wrap("--shared", "--linger", "soon"), 2, /--linger takes a number of seconds/);

  const dying = new Conversation(world, ["wrap", "--shared", "sh", "-c", "echo no Xcode >&2; exit 1"]);
  assert.match((await dying.ask(initialize(1))).error.message, /shared server ended/);
  await eventually(() => assert.match(dying.stderr, /no Xcode/));
});

describe("what has to be waited out", { concurrency: true }, () => {
  test("a held tool list gives each client the hint, and shows until it is answered", async (t) => {
    const server = new SharedServer(t, ["--name", "xcode"]);
    writeFileSync(`${server.journal}.hold`, "");
    const clients = await Promise.all([server.client(), server.client(), server.client()]);
    clients.forEach((client) => client.send(request("list", "tools/list")));
    for (const client of clients)
      await eventually(() => assert.match(client.stderr, /xcode has not answered tools\/list.*there\.\n$/));
    await eventually(async () => assert.match((await checkOf(server)).fix, /allow the connection/));

    rmSync(`${server.journal}.hold`);
    for (const client of clients) assert.equal((await client.answer("list")).result.tools.length, 2);
    assert.deepEqual([(await checkOf(server)).status, server.pids.length], ["ok", 1]);
  });

  test("after stdin closes, a slow answer arrives and one that never comes is an error", async (t) => {
    const client = await new SharedServer(t).client();
    client.send(call(1, "plain", { delayMs: 1000 }), call(2, "plain", { never: true }));
    assert.deepEqual(await client.end(), [0, null]);
    const [, slow, never, ...more] = client.messages;
    assert.deepEqual([slow.id, slow.error, never.id, more], [1, undefined, 2, []]);
    assert.match(never.error.message, /Stdin has closed/);
  });

  test("closing stdin ends a client whose server reads nothing, and which reads nothing itself", async (t) => {
    const server = new SharedServer(t);
    const client = await server.client();
    await freeze(server.pid);
    client.child.stdout.pause();
    client.send(call(1, "plain", { text: "x".repeat(1 << 20) }), ...Array(20_000).fill("junk"));
    client.child.stdin.end();
    await eventually(() => assert.equal(client.child.exitCode, 0));
  });

  test("a frozen host is named, and no second server is started", async (t) => {
    const server = new SharedServer(t);
    await server.client();
    const host = server.hostPid;
    await freeze(host);
    server.world.onClose(() => process.kill(host, "SIGKILL"));
    assertFails(await server.world.run(ENTRYPOINT, server.args), 1, /does not answer.*redline doctor/);
    assert.match((await checkOf(server)).message, /is frozen/);
    assert.equal(server.pids.length, 1);
  });
});
