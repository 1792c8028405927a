// Runs cases against one app: Send, the agent's change, Redline's verdict, and only then the label.

import assert from "node:assert/strict";
import { connectAgent, idsOf } from "../support/agent.js";
import { finalEvidence } from "../support/evidence.js";
import { launchBrowser } from "../support/overlay.js";
import { World } from "../support/world.js";
import { sendDeletion } from "./deletion.js";
import { Editor } from "./editor.js";
import { differences, observe, observeFresh } from "./oracle.js";
import { planChanges, startProject, undoChanges, writeChanges } from "./project.js";
import { Tab } from "./tab.js";

const DEV_SERVER_ERRORS = "vite-error-overlay, [data-nextjs-dialog]";
const RESTORE_LOADS = 10;
const STOP_SIGNALS = ["SIGINT", "SIGTERM"];

/**
 * Returns `{app, name, label, differences, evidence}` for each case, or `{app, name, failure}` for one
 * that could not be run or whose label is not its intent. README.md describes `app` and `cases`.
 * With `allowsLate`, a verdict counts even if it comes after `resolve_edit` has answered.
 */
export async function runCases(app, cases, { onResult = () => {}, allowsLate = false } = {}) {
  const world = new World();
  // The dev server is in a process group of its own, which Ctrl+C does not reach.
  const interrupt = () => world.close().finally(() => process.exit(130));
  for (const signal of STOP_SIGNALS) process.once(signal, interrupt);
  try {
    await world.serve();
    const project = await startProject(world, app);
    const rig = {
      ...project,
      allowsLate,
      errorPage: app.errorPage ? `${DEV_SERVER_ERRORS}, ${app.errorPage}` : DEV_SERVER_ERRORS,
      redlinePort: world.port,
      browser: await launchBrowser(world),
      agent: await connectAgent(world, project.root),
    };
    const results = [];
    for (const testCase of cases) {
      const outcome = await runCase(rig, testCase).catch((error) => ({ failure: error.stack }));
      const result = { app: app.name, name: testCase.name, ...outcome };
      results.push(result);
      onResult(result);
    }
    return results;
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
    await world.close();
  }
}

async function runCase(rig, testCase) {
  const plan = planChanges(rig.root, testCase.changes);
  const userTab = await Tab.open(rig.browser, rig, testCase);
  const oracleTab = await Tab.open(rig.browser, rig, testCase);
  try {
    await oracleTab.block(`*:${rig.redlinePort}/*`);
    const { id, before, wanted } = await sendAsk(rig, userTab, testCase);
    const watch = await rig.agent.call("watch_edits", { claim: true });
    assert.ok(idsOf(watch).includes(id), "The agent was not given the edit.");
    if (testCase.meanwhile) await userTab.disturb(testCase.meanwhile);

    try {
      writeChanges(plan);
      const { results } = await rig.agent.call("resolve_edit", { id });
      const evidence = rig.allowsLate ? await finalEvidence(rig.agent, results[0]) : results[0].evidence;
      await userTab.close();

      const found = differences(wanted, await observeFresh(oracleTab, testCase));
      const label = found.length === 0 ? "right" : "wrong";
      assert.equal(
        label,
        testCase.intent,
        `A fresh load says that this change is ${label}. ${found.join("; ")}`,
      );
      return { label, differences: found, evidence };
    } finally {
      if (plan.length > 0) await restore(oracleTab, testCase, plan, before);
    }
  } finally {
    await userTab.close();
    await oracleTab.close();
  }
}

/** Returns the edit's id, and what the oracle observes before the change and wants after it. */
async function sendAsk(rig, tab, testCase) {
  const { element, ask, untouched } = testCase;
  const before = await observeFresh(tab, testCase);
  assert.deepEqual([before.broken, before.count], [false, 1], `The page must work, and show one ${element}`);
  if (untouched) assert.notDeepEqual(before.untouched, [], `The page shows no ${untouched}`);
  if (ask.deleted) {
    const id = await sendDeletion(tab.find(element), rig.root, ask.scope);
    return { id, before, wanted: { ...before, count: 0 } };
  }

  const editor = new Editor(tab);
  await editor.preview(element, ask);
  const wanted = await observe(tab, testCase);
  assert.notDeepEqual(wanted, before, "The ask changes nothing.");
  return { id: await editor.send(ask), before, wanted };
}

/** A dev server gives no sign that it has seen a change, but what it serves does. */
async function restore(tab, testCase, plan, before) {
  // First, or a hot update would interrupt the load.
  await tab.page.goto("about:blank").finally(() => undoChanges(plan));
  let found;
  for (let load = 0; load < RESTORE_LOADS; load++) {
    found = differences(before, await observeFresh(tab, testCase));
    if (found.length === 0) return;
  }
  assert.fail(`The dev server does not serve the restored code. ${found.join("; ")}`);
}
