// Plain JSON lines to a program, for what a client library would hide: ids, order, and every byte.

import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ENTRYPOINT, eventually } from "./world.js";

export const SLOPPY_SERVER = [process.execPath, join(import.meta.dirname, "sloppy-server.js")];

export const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
export const call = (id, name, args = {}) => request(id, "tools/call", { name, arguments: args });
export const cancel = (requestId) => request(undefined, "notifications/cancelled", { requestId });
export const initialize = (id, protocolVersion = "2025-06-18") =>
  request(id, "initialize", {
    protocolVersion,
    capabilities: {},
    clientInfo: { name: "script", version: "1" },
  });

export class Conversation {
  lines = [];
  stderr = "";

  constructor(world, args = [], options = {}) {
    this.child = world.spawn(ENTRYPOINT, args, options);
    this.ended = once(this.child, "close");
    this.child.stdin.on("error", () => {});
    this.child.stderr.on("data", (chunk) => (this.stderr += chunk));
    createInterface(this.child.stdout).on("line", (line) => this.lines.push(line));
  }

  get messages() {
    return this.lines.map((line) => JSON.parse(line));
  }

  send(...lines) {
    this.child.stdin.write(lines.map((line) => `${line}\n`).join(""));
  }

  line(number) {
    return eventually(() => this.lines[number] ?? this.#missing(`line ${number}`));
  }

  answer(id) {
    const isIt = (message) => message.id === id && !message.method;
    return eventually(() => this.messages.find(isIt) ?? this.#missing(`answer to ${id}`));
  }

  ask(line) {
    this.send(line);
    return this.answer(JSON.parse(line).id);
  }

  /** Closes its input, and gives its exit code and signal. */
  end() {
    this.child.stdin.end();
    return this.ended;
  }

  #missing(what) {
    throw new Error(`no ${what} in:\n${this.lines.join("\n").slice(-2000)}\n${this.stderr}`);
  }
}
