// Counts verdicts against labels, and holds the targets.

const MIN_RIGHT_MATCHED = 0.97;
const MIN_WRONG_CAUGHT = 0.95;
const COLUMNS = { matched: "matched", partial: "doubted", not_found: "doubted", unknown: "unknown" };

export function isMiss({ label, evidence }) {
  return COLUMNS[evidence.verdict] !== (label === "right" ? "matched" : "doubted");
}

/** Each miss with its evidence, each case that failed to run, and then the table, as Markdown. */
export function report(results) {
  const judged = results.filter(({ failure }) => !failure);
  const lines = [];
  for (const { name, label, differences, evidence } of judged.filter(isMiss)) {
    lines.push(`- ${name}: ${label}, but \`${evidence.verdict}\``);
    for (const difference of differences) lines.push(`  - fresh load, ${difference}`);
    lines.push(`  - evidence: ${JSON.stringify(evidence)}`);
  }
  for (const { name, failure } of results) {
    if (failure) lines.push(`- ${name}: FAILED`, failure.replace(/^/gm, "    "));
  }

  lines.push(
    "",
    "| App | The change is | Cases | `matched` | `partial` or `not_found` | `unknown` |",
    "|---|---|---|---|---|---|",
  );
  const groups = [...new Set(judged.map(({ app }) => app))].map((name) => [
    name,
    judged.filter(({ app }) => app === name),
  ]);
  for (const [name, group] of [...groups, ["all", judged]]) {
    for (const label of ["right", "wrong"]) {
      const { total, matched, doubted, unknown } = count(group, label);
      const cells = [matched, doubted, unknown].map((part) =>
        part ? `${part} (${Math.round((100 * part) / total)}%)` : 0,
      );
      lines.push(`| ${[name, label, total, ...cells].join(" | ")} |`);
    }
  }
  return lines.join("\n");
}

/** One sentence for each target that the results miss. */
export function shortfalls(results) {
  const failed = results.filter(({ failure }) => failure).length;
  const right = count(results, "right");
  const wrong = count(results, "wrong");
  const found = [];
  if (failed > 0)
    found.push(`${failed} of ${results.length} cases failed to run, or are not what they intend.`);
  if (wrong.matched > 0) found.push(`${wrong.matched} of ${wrong.total} wrong changes were matched.`);
  if (right.matched < MIN_RIGHT_MATCHED * right.total)
    found.push(`Only ${right.matched} of ${right.total} right changes were matched.`);
  if (wrong.doubted < MIN_WRONG_CAUGHT * wrong.total)
    found.push(`Only ${wrong.doubted} of ${wrong.total} wrong changes were caught.`);
  return found;
}

function count(results, label) {
  const counts = { total: 0, matched: 0, doubted: 0, unknown: 0 };
  for (const result of results) {
    if (result.label !== label) continue;
    counts.total++;
    counts[COLUMNS[result.evidence.verdict]]++;
  }
  return counts;
}
