// The official MCP clients, through the real entrypoint. Both check each result against its output schema.

import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client as StatelessClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as StatelessTransport } from "@modelcontextprotocol/client/stdio";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { ENTRYPOINT } from "./world.js";

const ERA = {
  legacy: { Client: LegacyClient, Transport: LegacyTransport, rootsRequest: ListRootsRequestSchema },
  stateless: {
    Client: StatelessClient,
    Transport: StatelessTransport,
    rootsRequest: "roots/list",
    options: { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  },
};
export const ERAS = Object.keys(ERA);
const MAX_ANSWER_BYTES = 28 * 1024;

export async function connectAgent(
  world,
  cwd,
  { era = "legacy", name = "test-agent", roots, ...launch } = {},
) {
  const { Client, Transport, rootsRequest, options } = ERA[era];
  const client = new Client({ name, version: "1" }, { ...options, capabilities: roots ? { roots: {} } : {} });
  if (roots) {
    client.setRequestHandler(rootsRequest, () => ({
      roots: roots.map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  }
  await client.connect(
    new Transport({ command: ENTRYPOINT, cwd, ...launch, env: { ...world.env, ...launch.env } }),
  );
  world.onClose(() => client.close());
  const { tools } = await client.listTools();
  const callTool = (tool, args, request = { timeout: 600_000 }) => {
    const params = { name: tool, arguments: args };
    return era === "legacy" ? client.callTool(params, undefined, request) : client.callTool(params, request);
  };

  return {
    client,
    callTool,
    tools,
    async call(tool, args = {}) {
      const result = await callTool(tool, args);
      assert.ok(!result.isError, result.content[0]?.text);
      assert.deepEqual(result.content, [{ type: "text", text: JSON.stringify(result.structuredContent) }]);
      assert.ok(
        Buffer.byteLength(result.content[0].text) < MAX_ANSWER_BYTES,
        `${tool}'s answer is too large`,
      );
      return result.structuredContent;
    },
    /** The sentence of a call that must fail. */
    async refusal(tool, args = {}) {
      const result = await callTool(tool, args);
      assert.equal(result.isError, true, result.content[0]?.text);
      assert.equal(result.structuredContent, undefined);
      return result.content[0].text;
    },
  };
}

export const idsOf = ({ annotations }) => annotations.map(({ id }) => id);

/** Takes the project's work in two turns and closes none of it, so that it needs the user. */
export async function leaveStuck(world, agent, root) {
  for (let turn = 0; turn < 2; turn++) {
    await agent.call("watch_edits", { claim: true });
    await world.run(ENTRYPOINT, ["wait", "--timeout", "1.2"], { cwd: root });
  }
}

/** As an agent that has read its edits does. A resolve with no changed file would need the user. */
export async function changeSource(agent, root) {
  await agent.call("get_pending_edits");
  appendFileSync(join(root, "src/Button.jsx"), "// changed\n");
}
