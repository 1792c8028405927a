// A stand-in for Xcode's bridge behind `wrap --shared`, with all that it has heard.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connectAgent } from "./agent.js";
import { Conversation, initialize, SLOPPY_SERVER } from "./rpc.js";
import { stateOf, World } from "./world.js";

export class SharedServer {
  constructor(t, flags = []) {
    this.world = World.stopped(t);
    this.journal = join(this.world.home, "journal");
    this.command = [...SLOPPY_SERVER, this.journal];
    this.args = ["wrap", "--shared", ...flags, "--", ...this.command];
    this.world.onClose(() => this.pids.filter(isRunning).forEach((pid) => process.kill(pid, "SIGKILL")));
  }

  /** With no method, the answers that it was given. */
  heard(method) {
    const lines = existsSync(this.journal) ? readFileSync(this.journal, "utf8").split("\n").slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line)).filter((message) => message.method === method);
  }

  /** Of each server that was started. */
  get pids() {
    return this.heard("started").map(({ pid }) => pid);
  }

  get pid() {
    return this.pids.at(-1);
  }

  /** As it was at the start, because an orphan's parent is a process that no test may signal. */
  get hostPid() {
    return this.heard("started").at(-1).parent;
  }

  conversation(options) {
    return new Conversation(this.world, this.args, options);
  }

  async client(options) {
    const client = this.conversation(options);
    await client.ask(initialize("hello"));
    return client;
  }

  agent(name) {
    return connectAgent(this.world, this.world.home, { name, args: this.args });
  }
}

/** A process that has ended may wait for a long time to be collected. */
export const isRunning = (pid) => /^[^Z]/.test(stateOf(pid));
