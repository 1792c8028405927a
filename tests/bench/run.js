// `make bench`. It reads /proc, so it needs Linux. Arguments name the parts to run; by default all do.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { agents, posts } from "./brokers.js";
import { closeWorlds } from "./contenders.js";
import { bodies, idle, stores } from "./growth.js";
import { FOLDER, nodePeer, pythonPeer } from "./peers.js";
import { Report } from "./report.js";
import { shared } from "./shared.js";
import { verdicts } from "./verdicts.js";
import { wrappers } from "./wrappers.js";

const PARTS = { agents, verdicts, posts, wrappers, shared, stores, bodies, idle };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
assert.ok(
  chosen.every((name) => name in PARTS),
  `The parts are ${Object.keys(PARTS).join(", ")}.`,
);

nodePeer();
pythonPeer();
const report = new Report();
for (const name of chosen) await PARTS[name](report).finally(closeWorlds);
const chart = join(FOLDER, "performance.svg");
writeFileSync(chart, report.chart());
console.log(`\n${cpus().length} cores of ${cpus()[0].model}, Node.js ${process.version}\n`);
console.log(`${report.markdown()}\n\nThe chart is ${chart}`);
