// Measures `redline-mcp` in release, beside PyPI's mcpbridge-wrapper. Memory is read from /proc, so it needs Linux.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { call, initialize, request } from "../support/rpc.js";
import { TARGET, World, stop } from "../support/world.js";

const PEER = "mcpbridge-wrapper==0.5.0";
const ENTRYPOINT = join(TARGET, "release/redline-mcp");
const ROUNDS = 7;
const STREAMED_LINES = 20_000;
const RECORDED_CALLS = 5000;
const ROUND_TRIPS = 2000;
const LINE_BYTES = 1024;

function installPeer() {
  const folder = join(TARGET, "bench", PEER);
  const program = join(folder, "bin/mcpbridge-wrapper");
  if (!existsSync(program)) {
    execFileSync("python3", ["-m", "venv", folder], { stdio: "inherit" });
    execFileSync(join(folder, "bin/pip"), ["install", "--quiet", PEER], { stdio: "inherit" });
  }
  return program;
}

/** The shortest result of at least 1 KB that `text(count)` can fill. */
function resultLine(text) {
  for (let count = 1; ; count++) {
    const result = { content: [{ type: "text", text: text(count) }] };
    const line = `${JSON.stringify({ jsonrpc: "2.0", id: 1, result })}\n`;
    if (line.length >= LINE_BYTES) return line;
  }
}

const issue = (_, line) => ({ file: "Sources/App/ContentView.swift", line, message: "Unused variable" });
const LINES = {
  JSON: resultLine((count) => JSON.stringify({ issues: Array.from({ length: count }, issue) })),
  prose: resultLine((count) => "Compiling ContentView.swift for arm64\n".repeat(count)),
};

/** Writes `input`, and gives the microseconds until `lines` have come back, and the last piece read. */
function exchange(child, input, lines) {
  return new Promise((done) => {
    const started = performance.now();
    child.stdout.on("data", function count(chunk) {
      for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines--;
      if (lines > 0) return;
      child.stdout.off("data", count);
      done({ micros: (performance.now() - started) * 1000, last: chunk });
    });
    child.stdin.write(input);
  });
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const peakMegabytes = ({ pid }) =>
  readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024;

async function measureWrappers(world) {
  const children = {
    cat: world.spawn("cat", []),
    wrap: world.spawn(ENTRYPOINT, ["wrap", "--", "cat"]),
    peer: world.spawn(installPeer(), [], { env: { MCP_BRIDGE_CMD: "cat" } }),
  };
  const work = {};
  for (const [kind, line] of Object.entries(LINES)) {
    const repaired = async (child) =>
      JSON.parse((await exchange(child, line, 1)).last).result.structuredContent;
    assert.deepEqual((await repaired(children.wrap)) ?? "nothing added", await repaired(children.peer));
    const stream = Buffer.from(line.repeat(STREAMED_LINES));
    work[`µs a result, streamed ${kind}`] = async (child) =>
      (await exchange(child, stream, STREAMED_LINES)).micros / STREAMED_LINES;
  }
  work["µs a round trip, JSON"] = async (child) => {
    const trips = [];
    while (trips.length < ROUND_TRIPS) trips.push((await exchange(child, LINES.JSON, 1)).micros);
    return median(trips);
  };
  work["MB at the peak"] = peakMegabytes;
  const calledLine = (_, id) => `${call(id, "build")}\n${LINES.JSON.replace('"id":1', `"id":${id}`)}`;
  const calls = Buffer.from(Array.from({ length: RECORDED_CALLS }, calledLine).join(""));
  work["µs a request, its result and its record"] = async (child) =>
    (await exchange(child, calls, 2 * RECORDED_CALLS)).micros / RECORDED_CALLS;
  work["MB at the peak, with records"] = peakMegabytes;

  const table = {};
  for (const [name, measure] of Object.entries(work)) {
    const rounds = [];
    // In turns, so that a busy moment falls on all three.
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push([]);
      for (const child of Object.values(children)) rounds[round].push(await measure(child));
    }
    const [cat, wrap, peer] = [0, 1, 2].map((place) => median(rounds.map((round) => round[place])));
    const figures = Object.entries({ cat, wrap, [PEER]: peer, "peer / wrap": peer / wrap });
    table[name] = Object.fromEntries(figures.map(([key, figure]) => [key, Number(figure.toFixed(1))]));
  }
  console.table(table);
}

async function measureRelay(world) {
  const relay = world.spawn(ENTRYPOINT, [], { cwd: world.folder("shop", { "package.json": "{}" }) });
  await exchange(relay, `${initialize(0)}\n${request(1, "tools/list")}\n`, 2);
  for (let id = 2; id < ROUND_TRIPS; id++) {
    if (id % 500 === 0) await world.restart("SIGKILL");
    assert.match(
      String((await exchange(relay, `${call(id, "get_pending_edits")}\n`, 1)).last),
      /"annotations"/,
    );
  }
  console.log(
    `The relay's peak, over ${ROUND_TRIPS} requests and 3 restarts: ${peakMegabytes(relay).toFixed(1)} MB`,
  );
  await stop(relay);
}

const world = new World();
try {
  console.log(`${cpus().length} cores of ${cpus()[0].model}`);
  world.program = join(TARGET, "release/redline");
  await world.serve();
  await measureWrappers(world);
  await measureRelay(world);
} finally {
  await world.close();
}
