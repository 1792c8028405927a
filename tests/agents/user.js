// Someone with Redline, a project, a page, and one real agent in a terminal.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { edit, pageIn } from "../support/page.js";
import { agentStatus } from "../support/stand-in.js";
import { eventually, World } from "../support/world.js";
import { AGENTS } from "./agents.js";
import { Model } from "./model.js";

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "Start these tests with `make test-agents`");

const TOOLS =
  "awk basename bash cat dirname env git grep head id ls mkdir ps rm sed sh tail tmux tr uname which";
/** Keys that come sooner after a new screen are dropped, and an Enter right after text is taken for a paste. */
const KEY_PAUSE_MS = 1000;

/** Each agent, its flags for `redline setup`, and its arguments for a run with no terminal. */
export const HEADLESS = [
  // It cannot ask there, so it needs the allow rule that comes with the hook.
  ["claude-code", ["--wake"], (prompt) => ["-p", prompt]],
  ["codex", ["--wake"], (prompt) => ["exec", "--dangerously-bypass-hook-trust", prompt]],
  ["gemini", [], (prompt) => ["-p", prompt, "--allowed-mcp-server-names", "made-refine"]],
  ["opencode", [], (prompt) => ["run", prompt]],
];

export class User {
  #edits = 0;

  static async of(t, name, setupFlags = []) {
    const world = await World.running(t);
    const root = world.project("shop");
    const model = await Model.start(world);
    const { program, files, env } = AGENTS[name]({ url: model.url, root });
    for (const [path, content] of Object.entries(files)) {
      world.folder(".", { [path]: typeof content === "string" ? content : JSON.stringify(content) });
    }
    // No agent that is installed on this machine can be found from here.
    const bin = world.folder("bin");
    symlinkSync(join(import.meta.dirname, "node_modules/.bin", program), join(bin, program));
    symlinkSync(process.execPath, join(bin, "node"));
    for (const tool of TOOLS.split(" ")) {
      symlinkSync([`/usr/bin/${tool}`, `/bin/${tool}`].find(existsSync), join(bin, tool));
    }
    Object.assign(world.env, env, { PATH: bin, SHELL: "/bin/sh", TERM: "xterm-256color", LANG: "C.UTF-8" });
    await world.json(["setup", name, ...setupFlags], { cwd: root });

    const user = Object.assign(new User(), { world, root, model, program, page: await pageIn(world, root) });
    world.onClose(async () => {
      user.#tmux("kill-server");
      if (program === "codex") await user.run(["app-server", "daemon", "stop"]);
    });
    return user;
  }

  /** Runs the agent with no terminal. */
  run(args) {
    return this.world.run(this.program, args, { cwd: this.root, env: { PWD: this.root } });
  }

  open(args = []) {
    this.#tmux("new-session", "-d", "-x", "130", "-y", "50", "-c", this.root, "env", this.program, ...args);
  }

  screen() {
    return this.#tmux("capture-pane", "-p").stdout;
  }

  sees(pattern) {
    return eventually(() => assert.match(this.screen(), pattern));
  }

  async press(...keys) {
    await sleep(KEY_PAUSE_MS);
    this.#tmux("send-keys", ...keys);
  }

  async type(text) {
    await this.press("-l", text);
    await this.press("Enter");
  }

  async quit() {
    await this.type("/exit");
    await eventually(() => assert.notEqual(this.#tmux("has-session").status, 0));
  }

  /** Gives the agent a prompt, and waits until it listens. */
  async greet() {
    const before = this.model.prompts.length;
    await this.type("hello");
    await eventually(() => assert.ok(this.model.prompts.length > before, this.screen()));
    await this.sees(/Done/);
    await this.agentIs("listening");
  }

  /** Presses Send in the page, and returns the edit's id. */
  send() {
    return this.page.send("edit", edit(`button${this.#edits++}`));
  }

  editIs(id, status) {
    return eventually(async () =>
      assert.equal((await this.world.json(["show", id])).status, status, this.screen()),
    );
  }

  agentIs(state) {
    return eventually(async () => assert.equal((await agentStatus(this.world)).state, state, this.screen()));
  }

  /** An edit wakes the agent once, and the agent resolves it and listens again. */
  async sendAndSeeItDone() {
    const before = this.model.wakes.length;
    await this.editIs(await this.send(), "resolved");
    await this.agentIs("listening");
    assert.equal(this.model.wakes.length, before + 1);
  }

  /** Esc gives a claimed edit back, which wakes the agent once more. After a second Esc it waits for the user. */
  async interruptBothWakes() {
    const before = this.model.wakes.length;
    this.model.holdNext("claim");
    const id = await this.send();
    await this.modelHolds();
    this.model.holdNext("claim");
    await this.press("Escape");
    await this.modelHolds();
    await this.press("Escape");
    await this.editIs(id, "pending");
    await this.agentIs("listening");
    assert.equal(this.model.wakes.length, before + 2);
  }

  /** Starts a turn that lasts until the function that it returns is called. */
  async startLongTurn() {
    const release = this.model.holdNext("prompt");
    await this.type("think");
    await this.modelHolds();
    return release;
  }

  modelHolds() {
    return eventually(() => assert.ok(!this.model.isYetToHold, this.screen()));
  }

  hasWaiters(count) {
    return eventually(() => {
      const rows = execFileSync("ps", ["-Aww", "-o", "args="], { encoding: "utf8" }).split("\n");
      const waiters = rows.filter((row) => row.startsWith(`${this.world.redlineHome}/bin/redline-mcp wait`));
      assert.equal(waiters.length, count);
    });
  }

  #tmux(...args) {
    const socket = join(this.world.home, "tmux");
    const options = { env: this.world.env, encoding: "utf8" };
    return spawnSync("tmux", ["-u", "-S", socket, "-f", "/dev/null", ...args], options);
  }
}
