// An MCP server that answers at once, so that what is measured is the way to it.

import { createInterface } from "node:readline";

const issue = (_, line) => ({ file: "Sources/App/ContentView.swift", line, message: "Unused variable" });
const RESULTS = {
  initialize: {
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "bench", version: "1" },
  },
  "tools/list": { tools: [{ name: "build", inputSchema: { type: "object" } }] },
  "tools/call": {
    content: [{ type: "text", text: JSON.stringify({ issues: Array.from({ length: 11 }, issue) }) }],
  },
};
const written = Object.fromEntries(
  Object.entries(RESULTS).map(([method, result]) => [method, JSON.stringify(result)]),
);

createInterface(process.stdin).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  if (id !== undefined) process.stdout.write(`{"jsonrpc":"2.0","id":${id},"result":${written[method]}}\n`);
});
