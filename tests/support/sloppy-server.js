// An MCP server with the faults of Xcode's bridge: it declares `outputSchema`, sends no `structuredContent`,
// and ignores a request whose id is a string. A call's arguments say what it answers, and when.

import { createInterface } from "node:readline";

const inputSchema = { type: "object" };
const outputSchema = { type: "object", properties: { built: { type: "boolean" } } };
const tools = [
  { name: "build", inputSchema, outputSchema },
  { name: "plain", inputSchema },
];
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));

createInterface(process.stdin).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === "notifications/cancelled")
    send({ method: "notifications/message", params: { data: params } });
  if (!Number.isInteger(id)) return;
  if (method === "initialize") {
    const serverInfo = { name: "sloppy", version: "1" };
    send({
      id,
      result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo },
    });
  } else if (method === "tools/list") {
    send({ id, result: { tools } });
  } else if (method === "tools/call") {
    const { delayMs, never, error, ...given } = params.arguments ?? {};
    const result = { content: [{ type: "text", text: '{\n  "built": true\n}' }], ...given };
    if (!never) setTimeout(send, delayMs, error ? { id, error } : { id, result });
  }
});
