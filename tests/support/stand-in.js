// Stand-ins for the agents that have hooks. They run the command that `redline setup --wake` wrote.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { eventually } from "./world.js";

const PROGRAMS = { "claude-code": "claude", codex: "codex", cursor: "cursor" };
export const HOOKED_AGENTS = Object.keys(PROGRAMS);
export const sentence = (count) =>
  "Apply my Redline edits: call watch_edits with claim true on the made-refine MCP server, " +
  `make each change in the source, then call resolve_edit. (${count} new)`;

export class StandIn {
  /** Its hooks that have ended: `{code, stdout, stderr, wake}`. */
  ended = [];

  static async start(world, name, cwd, { args = [], isOnPath = true } = {}) {
    await world.json(["setup", name, "--wake"]);
    const link = join(world.folder("agents"), PROGRAMS[name]);
    if (!existsSync(link)) symlinkSync(join(import.meta.dirname, "stand-in-process.js"), link);
    const bin = world.folder("bin", { codex: '#!/bin/sh\nprintf "%s\\n" "$@" >> "$HOME/queued"\n' });
    chmodSync(join(bin, "codex"), 0o755);
    // As an agent has it, with no variable of Redline's own.
    const env = { PATH: isOnPath ? `${bin}:/usr/bin:/bin` : "/usr/bin:/bin", REDLINE_HOME: undefined };
    const argv0 = isOnPath ? undefined : join(bin, "codex");
    const child = world.spawn(process.execPath, [link, ...args], { cwd, env, argv0, withChildren: true });
    const standIn = Object.assign(new StandIn(), { world, name, child, session: `session-${child.pid}` });
    createInterface(child.stdout).on("line", (line) => standIn.ended.push(JSON.parse(line)));
    return standIn;
  }

  /** `input` and `env` are laid over what the agent gives its hook. */
  endTurn(differences = {}) {
    this.child.stdin.write(`${JSON.stringify(differences)}\n`);
  }

  async listen() {
    this.endTurn();
    await eventually(async () => assert.ok((await listeners(this.world)).includes(this.child.pid)));
    return this;
  }

  nextEnd() {
    return eventually(() => this.ended.shift() ?? assert.fail(`no hook of ${this.name} has ended`));
  }

  /** The arguments that the stand-in `codex` on PATH has been given. */
  queued() {
    const file = join(this.world.home, "queued");
    return existsSync(file) ? readFileSync(file, "utf8").trimEnd().split("\n") : [];
  }

  /** The waiters in its process group. */
  waiters() {
    const rows = execFileSync("ps", ["-A", "-o", "pgid=,stat=,args="], { encoding: "utf8" }).split("\n");
    return rows.filter((row) =>
      new RegExp(`^ *${this.child.pid} +[^Z ]\\S* +\\S+/redline-mcp wait`).test(row),
    );
  }
}

export async function agentStatus(world, name = "shop") {
  return (await world.json(["status"])).attendance.find(({ project }) => project.name === name);
}

/** The process ids of those who listen, in any project. */
export async function listeners(world) {
  return (await world.json(["status"])).attendance.flatMap((one) => one.listeners.map(({ pid }) => pid));
}
