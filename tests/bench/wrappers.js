// `redline-mcp wrap` beside mcpbridge-wrapper, with `cat` as their server and as the floor.

import assert from "node:assert/strict";
import { call } from "../support/rpc.js";
import { ENTRYPOINT, newWorld } from "./contenders.js";
import { pythonPeer } from "./peers.js";
import { exchange, inTurns, medianOf, peakMb, timed } from "./wire.js";

const ROUNDS = 7;
const STREAMED_LINES = 20_000;
const RECORDED_CALLS = 5000;
const LINE_BYTES = 1024;

/** The shortest result of at least 1 KB that `text(count)` can fill. */
function resultLine(text) {
  for (let count = 1; ; count++) {
    const result = { content: [{ type: "text", text: text(count) }] };
    const line = `${JSON.stringify({ jsonrpc: "2.0", id: 1, result })}\n`;
    if (line.length >= LINE_BYTES) return line;
  }
}

const issue = (_, line) => ({ file: "Sources/App/ContentView.swift", line, message: "Unused variable" });
const LINE = resultLine((count) => JSON.stringify({ issues: Array.from({ length: count }, issue) }));

export async function wrappers(report) {
  const world = newWorld();
  await world.serve();
  const children = [
    world.spawn(ENTRYPOINT, ["wrap", "--", "cat"]),
    world.spawn(pythonPeer(), [], { env: { MCP_BRIDGE_CMD: "cat" } }),
    world.spawn("cat", []),
  ];
  const repaired = async (child) => JSON.parse(await exchange(child, LINE)).result.structuredContent;
  assert.deepEqual((await repaired(children[0])) ?? "nothing added", await repaired(children[1]));
  const micros = (input, lines, count) => async (child) =>
    ((await timed(() => exchange(child, input, lines))) * 1000) / count;

  const stream = micros(Buffer.from(LINE.repeat(STREAMED_LINES)), STREAMED_LINES, STREAMED_LINES);
  report.ratio("`wrap`: a result of 1 KB", "µs", await inTurns(children, ROUNDS, stream), 20);
  const calledLine = (_, id) => `${call(id, "build")}\n${LINE.replace('"id":1', `"id":${id}`)}`;
  const calls = Buffer.from(Array.from({ length: RECORDED_CALLS }, calledLine).join(""));
  const called = micros(calls, 2 * RECORDED_CALLS, RECORDED_CALLS);
  report.ratio("`wrap`: a request, its result and its record", "µs", await inTurns(children, ROUNDS, called));
  const trips = (child) => medianOf(2000, () => micros(LINE, 1, 1)(child));
  report.ratio("`wrap`: one result there and back", "µs", await inTurns(children, ROUNDS, trips));
  report.ratio("`wrap`: peak memory", "MB", children.map(peakMb), 10);
}
