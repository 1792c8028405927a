// An MCP server with the faults of Xcode's bridge: it declares `outputSchema`, sends no `structuredContent`,
// and ignores a request whose id is a string. A call's arguments say what it answers, and when.
// With a file as its argument it notes there all that it hears, and holds tool lists while `FILE.hold` exists.

import { appendFileSync, closeSync, existsSync, writeSync } from "node:fs";
import { createInterface } from "node:readline";

const journal = process.argv[2];
const inputSchema = { type: "object" };
const outputSchema = { type: "object", properties: { built: { type: "boolean" } } };
const tools = [
  { name: "build", inputSchema, outputSchema },
  { name: "plain", inputSchema },
];
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const note = (entry) =>
  journal && appendFileSync(journal, `${JSON.stringify({ pid: process.pid, ...entry })}\n`);
let isInitialized = false;

function listTools(id) {
  if (existsSync(`${journal}.hold`)) setTimeout(listTools, 50, id).unref();
  else send({ id, result: { tools } });
}

function callTool(id, params) {
  const { delayMs, never, error, progress, say, latin1, stderr, closeStdout, bytes, ...given } =
    params.arguments ?? {};
  if (progress) {
    const { progressToken } = params._meta;
    send({ method: "notifications/progress", params: { progressToken, progress: 1, message: progress } });
  }
  if (say) send(say);
  if (stderr) console.error(stderr);
  if (latin1) return writeSync(1, Buffer.from(`{"result":{"text":"${latin1}"},"id":${id}}\n`, "latin1"));
  if (closeStdout) return closeSync(1);
  const text = bytes ? "x".repeat(bytes) : '{\n  "built": true\n}';
  const result = { content: [{ type: "text", text }], ...given };
  if (!never) setTimeout(send, delayMs, error ? { id, error } : { id, result });
}

note({ method: "started", parent: process.ppid });
createInterface(process.stdin).on("line", (line) => {
  const message = JSON.parse(line);
  const { id, method, params } = message;
  note(message);
  if (method === "notifications/cancelled")
    send({ method: "notifications/message", params: { level: "info", data: params } });
  if (!Number.isInteger(id)) return;
  if (method === "initialize" && (isInitialized || !params.clientInfo?.name)) {
    send({ id, error: { code: -32600, message: "Cannot initialize" } });
  } else if (method === "initialize") {
    isInitialized = true;
    const serverInfo = { name: "sloppy", version: "1" };
    send({
      id,
      result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo },
    });
  } else if (method === "server/discover") {
    send({ id, ...(isInitialized ? { error: { code: -32601, message: "Too late" } } : { result: {} }) });
  } else if (method === "tools/list") {
    listTools(id);
  } else if (method === "tools/call") {
    callTool(id, params);
  }
});
