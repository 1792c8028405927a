// Redline alone: with a large store, with large bodies, and with nothing to do.

import { setTimeout } from "node:timers/promises";
import { stop } from "../support/world.js";
import { HARD_FIELDS } from "../support/hard-bodies.js";
import { ENTRYPOINT, Redline } from "./contenders.js";
import {
  httpClient,
  httpRequest,
  inTurns,
  peakMb,
  processorMs,
  residentMb,
  rested,
  timed,
  wakeUps,
} from "./wire.js";

const SIZES = [100, 10_000, 100_000];
const ROUNDS = 7;
const IDLE_MS = 60_000;

/** All but the last 20 are closed, as in a store that has been in use. */
async function storeOf(size) {
  const own = await Redline.start();
  for (let left = size - 20; left > 0; left -= 10_000) {
    await own.fill(Math.min(left, 10_000));
    await own.closeAll();
  }
  await own.fill(20);
  return own;
}

export async function stores(report) {
  const all = [];
  for (const size of SIZES) all.push(await storeOf(size));
  const row = async (work, unit, rounds, measure) =>
    report.growth(work, unit, SIZES, await inTurns(all, rounds, measure));
  await row("Start-up", "ms", 3 * ROUNDS, async (own) => {
    await stop(own.server);
    return timed(() => own.world.serve());
  });
  for (const own of all) own.connected = await own.agent();
  await row("Listing 20", "ms", ROUNDS, (own) => own.listMs(own.connected));
  await row("From a post to a watch", "ms", ROUNDS, (own) => own.watchMs(own.connected));
  await row("One durable post", "ms", 3, (own) => own.postMs());
  await row("Memory after all that", "MB", 1, (own) => residentMb(own.server));
}

export async function bodies(report) {
  const worst = { time: 0, memory: 0 };
  for (const fields of Object.values(HARD_FIELDS)) {
    const costs = [];
    for (const bytes of [200_000, 2_000_000]) {
      const own = await Redline.start();
      const [client, before, posts] = [await httpClient(own.world.port), peakMb(own.server), [0, 1, 2]];
      const requests = posts.map((number) => own.post(`#large${number}`, fields(bytes)));
      const [time] = await inTurns([own], posts.length, async (_, round) => {
        await rested(own.server);
        return timed(() => client.send(requests[round]));
      });
      costs.push({ time, memory: peakMb(own.server) - before });
      await own.world.close();
    }
    for (const kind of ["time", "memory"])
      worst[kind] = Math.max(worst[kind], costs[1][kind] / costs[0][kind]);
  }
  report.figure("A body of 2 MB against one of 200 kB, worst shape: time", worst.time, "times");
  report.figure("The same: memory", worst.memory, "times");
}

export async function idle(report) {
  const own = await Redline.start();
  const processes = [own.server];
  for (let count = 0; count < 5; count++) {
    const agent = await own.agent();
    void own.ask(agent, ["watch_edits", { timeoutSeconds: 600 }]);
    processes.push(agent, own.world.spawn(ENTRYPOINT, ["wait"], { cwd: own.root }));
    await (await httpClient(own.world.port)).send(httpRequest("/v1/page/states", own.headers));
  }
  // The threads that started all this have ended by then.
  await setTimeout(20_000);
  const total = (read) => processes.reduce((sum, child) => sum + read(child), 0);
  const [ms, woken] = [total(processorMs), total(wakeUps)];
  await setTimeout(IDLE_MS);
  report.figure(
    "An idle minute with 5 watches, 5 waits and 5 pages",
    ((total(processorMs) - ms) / IDLE_MS) * 100,
    "% of a core",
    0.1,
  );
  report.figure("Wake-ups of all their threads in that minute", total(wakeUps) - woken, "");
}
