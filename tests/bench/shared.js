// `wrap --shared` beside mcpbridge-wrapper's `--broker`: five clients each, on a stand-in for `xcrun mcpbridge`.

import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { call, initialize, request } from "../support/rpc.js";
import { printed } from "../support/world.js";
import { ENTRYPOINT, newWorld } from "./contenders.js";
import { pythonPeer } from "./peers.js";
import { exchange, inTurns, medianOf, residentMb, timed } from "./wire.js";

const CLIENTS = 5;
const ROUNDS = 7;
const SERVER = join(import.meta.dirname, "instant-server.js");

const childrenOf = (pid) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);

/** The peer also announces its tools, at a moment of its own, which must not count as an answer. */
async function initialized(client) {
  await exchange(client, `${initialize(0)}\n`);
  client.stdin.write(`${request(undefined, "notifications/initialized")}\n${request(1, "tools/list")}\n`);
  await printed(client, /(inputSchema)/);
  client.stdout.removeAllListeners("data");
  await setTimeout(200);
  return client;
}

/** The clients' processes, and all that stand between them and the server. */
async function connect(program, args) {
  const world = newWorld();
  await world.serve();
  const script = `#!/bin/sh\necho $$ $PPID >>${world.home}/started\nexec ${process.execPath} ${SERVER}`;
  const bin = world.folder("bin", { xcrun: script });
  chmodSync(join(bin, "xcrun"), 0o755);
  const env = { PATH: `${bin}:${process.env.PATH}` };
  const started = () => readFileSync(join(world.home, "started"), "utf8").trim().split(/\s/);
  world.onClose(() => process.kill(started()[1]));
  const clients = [];
  while (clients.length < CLIENTS) clients.push(await initialized(world.spawn(program, args, { env })));
  const [server, host, ...more] = started();
  assert.deepEqual(more, [], "one server is started");
  const between = [host, ...childrenOf(host).filter((pid) => pid !== server)];
  return { clients, processes: [...clients, ...between.map((pid) => ({ pid }))] };
}

export async function shared(report) {
  const sides = [await connect(ENTRYPOINT, ["wrap", "--shared"]), await connect(pythonPeer(), ["--broker"])];
  const direct = newWorld().spawn(process.execPath, [SERVER]);
  let id = 1;
  const trip = (client) => exchange(client, `${call(++id, "build")}\n`);
  const repaired = async ({ clients }) => JSON.parse(await trip(clients[0])).result.structuredContent;
  assert.deepEqual((await repaired(sides[0])) ?? "nothing added", await repaired(sides[1]));

  const trips = ({ clients }) =>
    medianOf(2000, async (round) => (await timed(() => trip(clients[round % clients.length]))) * 1000);
  const times = await inTurns([...sides, { clients: [direct] }], ROUNDS, trips);
  report.ratio("`--shared`: one call there and back", "µs", times, 1);
  const memory = ({ processes }) => processes.reduce((sum, one) => sum + residentMb(one), 0);
  report.ratio("`--shared`: memory with five clients", "MB", sides.map(memory), 1);
}
