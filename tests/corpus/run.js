// node tests/corpus/run.js [filter…] runs the cases whose name holds any of the filters, or all of them.

import { APPS } from "./apps.js";
import { report, shortfalls } from "./report.js";
import { runCases } from "./runner.js";

const filters = process.argv.slice(2);
const isChosen = ({ name }) => filters.length === 0 || filters.some((filter) => name.includes(filter));

function showProgress({ name, label, evidence, failure }) {
  console.error(
    failure ? `${name}: FAILED: ${failure.split("\n")[0]}` : `${name}: ${label}, ${evidence.verdict}`,
  );
}

const results = [];
for (const app of Object.values(APPS)) {
  const cases = app.cases.filter(isChosen);
  if (cases.length > 0) results.push(...(await runCases(app, cases, { onResult: showProgress })));
}
if (results.length === 0) {
  console.error(`No case's name holds ${filters.join(" or ")}.`);
  process.exit(2);
}

const missed = shortfalls(results);
console.log([report(results), ...missed].join("\n\n"));
process.exitCode = missed.length > 0 ? 1 : 0;
