// Redline beside agentation-mcp.

import { closeSync, fsyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { stop } from "../support/world.js";
import { Agentation, Redline } from "./contenders.js";
import { exchange, inTurns, median, medianOf, residentMb, rested, sendAll, timed } from "./wire.js";

const ROUNDS = 7;
const BURST = 4000;

/** Of one page, to a file that has its size already. */
async function flushMs(folder) {
  const [file, page] = [openSync(join(folder, "flushed"), "w"), Buffer.alloc(4096, 1)];
  const ms = await medianOf(200, () =>
    timed(() => (writeSync(file, page, 0, page.length, 0), fsyncSync(file))),
  );
  closeSync(file);
  return ms;
}

export async function agents(report) {
  const both = [await Redline.start(), await Agentation.start()];
  async function cat() {
    const child = both[0].world.spawn("cat", []);
    return exchange(child, "\n").then(() => child);
  }
  const started = await inTurns([...both.map((own) => () => own.agent()), cat], 3 * ROUNDS, async (start) => {
    let agent;
    const ms = await timed(async () => (agent = await start()));
    await stop(agent);
    return ms;
  });
  report.ratio("Agent's process: start, handshake, tool list", "ms", started, 50);

  for (const own of both) {
    await own.fill(20);
    own.connected = await own.agent();
  }
  const idleMb = await setTimeout(15_000).then(() => both.map((own) => residentMb(own.server)));
  report.ratio("Memory of the idle server", "MB", idleMb, 5);
  const listed = await inTurns(both, ROUNDS, (own) => own.listMs(own.connected));
  report.ratio("Listing 20 open edits through stdio", "ms", listed, 4);
  const watched = await inTurns(both, ROUNDS, (own) => own.watchMs(own.connected));
  report.ratio("From a post to a waiting agent's answer", "ms", watched, 15);
  const agentMb = both.map((own) => residentMb(own.connected));
  report.ratio("Memory of the agent's process", "MB", agentMb, 25);
}

export async function posts(report) {
  const both = [await Redline.start(), await Agentation.start()];
  for (const own of both) await own.fill(BURST);
  const untilRested = [];
  const rates = await inTurns(both, ROUNDS, async (own) => {
    const ms = await sendAll(own.world.port, own.posts(BURST));
    const restMs = await timed(() => rested(own.server));
    if (own === both[0]) untilRested.push(ms + restMs);
    return (BURST / ms) * 1000;
  });
  report.ratio("Posts from 16 clients", "a second", rates, 3);
  report.figure(
    "Posts from 16 clients, until the last snapshot is stored",
    (BURST / median(untilRested)) * 1000,
    "a second",
  );

  const measures = [() => both[0].postMs(), () => flushMs(both[0].world.home), () => both[1].postMs()];
  const [post, flush, unflushed] = await inTurns(measures, ROUNDS, (measure) => measure());
  report.figure("A bare disk flush", flush, "ms");
  report.figure("One durable post", post, "ms", 2 * flush + 1);
  report.figure("One post to the peer, which does not flush", unflushed, "ms");
  const [lone, loneUnflushed] = await inTurns(both, 3 * ROUNDS, (own) => own.postMs(1));
  report.figure("One durable post after a pause", lone, "ms");
  report.figure("One post to the peer after a pause", loneUnflushed, "ms");
}
