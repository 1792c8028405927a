// Plays a coding agent's side of its stop hook, as that agent documents it. It is started through a link
// with the agent's name. Each line of stdin ends a turn, and each hook that ends is one line of stdout.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const [cwd, home, session] = [process.cwd(), process.env.HOME, `session-${process.pid}`];
const hooksIn = (file) => JSON.parse(readFileSync(join(home, file), "utf8")).hooks;
const grouped = (file, event = "Stop") => hooksIn(file)[event].flatMap((group) => group.hooks);
const stopInput = { session_id: session, cwd, hook_event_name: "Stop", stop_hook_active: true };
const cursor = {
  input: { conversation_id: session, workspace_roots: [cwd], cursor_version: "2.4", status: "completed" },
  cwd: join(home, ".cursor"),
  leavesStdinOpen: true,
  wakeIn: ({ code, stdout }) => (code === 0 && stdout ? JSON.parse(stdout).followup_message : undefined),
};

const agent = {
  claude: {
    handlers: (event) => grouped(".claude/settings.json", event).filter((handler) => handler.asyncRewake),
    input: stopInput,
    env: { CLAUDE_CODE_ENTRYPOINT: "cli", CLAUDE_PID: process.pid, CLAUDE_PROJECT_DIR: cwd },
    wakeIn: ({ code, stdout, stderr }) => (code === 2 ? (stderr || stdout).trim() : undefined),
  },
  // A background hook starts no turn by itself.
  codex: {
    handlers: (event) => grouped(".codex/hooks.json", event).filter((handler) => handler.async),
    input: stopInput,
  },
  cursor: { ...cursor, handlers: () => hooksIn(".cursor/hooks.json").stop },
}[basename(process.argv[1])];

async function runHook({ command }, { input, env }) {
  const hook = spawn("/bin/sh", ["-c", command], {
    cwd: agent.cwd,
    env: { ...process.env, ...agent.env, ...env },
  });
  hook.stdin.on("error", () => {}).write(JSON.stringify({ ...agent.input, ...input }));
  if (!agent.leavesStdinOpen) hook.stdin.end();
  const [stdout, stderr, [code]] = await Promise.all([
    text(hook.stdout),
    text(hook.stderr),
    once(hook, "exit"),
  ]);
  const ended = { code, stdout, stderr };
  console.log(JSON.stringify({ ...ended, wake: agent.wakeIn?.(ended) }));
}

for await (const line of createInterface(process.stdin)) {
  const turn = JSON.parse(line);
  for (const handler of agent.handlers(turn.input?.hook_event_name)) void runHook(handler, turn);
}
