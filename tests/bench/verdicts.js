// The main job on the sample app, with the real overlay in Chromium.

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { connectAgent } from "../support/agent.js";
import { launchBrowser, Overlay, startSampleApp } from "../support/overlay.js";
import { rewrite } from "../support/world.js";
import { Agentation, ENTRYPOINT, newWorld } from "./contenders.js";
import { median, timed } from "./wire.js";

const ROUNDS = 15;

export async function verdicts(report) {
  const world = newWorld();
  await world.serve();
  const { root, url } = await startSampleApp(world, "shop");
  const agent = await connectAgent(world, root, { command: ENTRYPOINT });
  const overlay = await Overlay.open(await launchBrowser(world), url);
  await overlay.select("#shop");
  const peer = await Agentation.start();
  const peerAgent = await peer.agent();

  const [answers, peerAnswers, checks] = [[], [], []];
  for (let step = 6; step < 6 + ROUNDS; step++) {
    await overlay.setPadding(4 * step);
    const { id, ms } = await sendToWatch(overlay, agent, `${4 * step - 4}px → ${4 * step}px`);
    answers.push(ms);
    const check = async () => {
      rewrite(join(root, "src/components/Button.tsx"), `px-${step - 1}`, `px-${step}`);
      assert.equal((await agent.call("resolve_edit", { id })).results[0].evidence.verdict, "matched");
    };
    checks.push(await timed(check));
    peerAnswers.push(await peer.watchMs(peerAgent));
  }
  report.ratio("From Send in a real page to the answer", "ms", [answers, peerAnswers].map(median), 15);
  report.figure("From saving a right change to its verdict", median(checks), "ms", 1000);
}

/** From the overlay's request, by the page's clock, to the answer of a watch that is open already. */
async function sendToWatch(overlay, agent, values) {
  const watching = agent.call("watch_edits", { claim: true }).then((answer) => ({ answer, at: Date.now() }));
  await setTimeout(200);
  const posting = overlay.page.waitForRequest(/annotations\/edit$/);
  const id = await overlay.sendEdit();
  const { answer, at } = await watching;
  assert.ok(answer.annotations[0].summary.includes(values), answer.annotations[0].summary);
  return { id, ms: at - (await posting).timing().startTime };
}
