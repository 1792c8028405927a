// A throwaway machine for one test: its own HOME, its own Redline on a free port, and projects in it.

import assert from "node:assert/strict";
import { AsyncLocalStorage } from "node:async_hooks";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";

export const CHECKOUT = resolve(import.meta.dirname, "../..");
export const TARGET = resolve(CHECKOUT, process.env.CARGO_TARGET_DIR ?? "target");
export const PROGRAMS = join(TARGET, "debug");
export const REDLINE = join(PROGRAMS, "redline");
export const APP = join(PROGRAMS, "redline-app");
export const ENTRYPOINT = join(PROGRAMS, "redline-mcp");
export const ON_LINUX = { skip: process.platform !== "linux" && "it needs Linux" };

const openWorlds = new Set();
// The runner sends this at the time limit, and what the test started must not outlive it.
process.once("SIGTERM", async () => {
  setTimeout(process.exit, 10_000, 1);
  await Promise.allSettled([...openWorlds].map((world) => world.close()));
  process.exit(1);
});

export class World {
  #cleanups = [];
  /** The `redline` that it runs. */
  program = REDLINE;

  constructor() {
    // Not the system's temporary folder, whose path on macOS is too long for a socket.
    this.home = realpathSync(mkdtempSync("/tmp/redline-"));
    this.redlineHome = join(this.home, "rl");
    this.env = {
      PATH: process.env.PATH,
      HOME: this.home,
      REDLINE_HOME: this.redlineHome,
      REDLINE_NO_LAUNCH: "1",
    };
    this.port = 0;
    openWorlds.add(this);
    // A helper that an entrypoint left behind may add a file, and the retries of `rmSync` do not look again.
    this.onClose(() => eventually(() => rmSync(this.home, { recursive: true, force: true })));
  }

  /** A world that ends with the test `t`, with Redline not yet running. */
  static stopped(t) {
    const world = new World();
    t.after(() => world.close());
    return world;
  }

  static async running(t, env) {
    const world = World.stopped(t);
    await world.serve(env);
    return world;
  }

  onClose(cleanup) {
    this.#cleanups.unshift(cleanup);
  }

  async close() {
    // A cleanup may add another.
    while (this.#cleanups.length > 0) await this.#cleanups.shift()();
    openWorlds.delete(this);
  }

  /** With `withChildren`, the processes that it starts end with the world too. */
  spawn(command, args, { cwd = this.home, env, argv0, withChildren = false } = {}) {
    const child = spawn(command, args, { cwd, argv0, env: { ...this.env, ...env }, detached: withChildren });
    this.onClose(async () => {
      if (withChildren) killGroup(child.pid);
      await stop(child, "SIGKILL");
    });
    return child;
  }

  /** Starts Redline, on the port that it had before if it has run. `runner` is a command to run it under. */
  async serve(env, runner = []) {
    const [command, ...args] = [...runner, this.program, "serve"];
    const withChildren = runner.length > 0;
    this.broker = this.spawn(command, args, {
      env: { REDLINE_PORT: String(this.port), ...env },
      withChildren,
    });
    this.port = Number(await printed(this.broker, /127\.0\.0\.1:(\d+)\n/));
  }

  /** The variables with which an entrypoint may start Redline. What it starts ends with the world. */
  async allowLaunch() {
    this.port ||= await freePort();
    this.onClose(() => this.redline(["stop"]));
    return { REDLINE_NO_LAUNCH: "", REDLINE_PORT: String(this.port) };
  }

  async restart(signal) {
    await stop(this.broker, signal);
    await this.serve();
  }

  async run(command, args, { input = "", ...options } = {}) {
    const child = this.spawn(command, args, options);
    // A program may exit without reading its input.
    child.stdin.on("error", () => {}).end(input);
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "exit"),
    ]);
    return { code, stdout, stderr };
  }

  redline(args, options) {
    return this.run(this.program, args, options);
  }

  /** Runs `redline` on a real terminal, and returns all that it shows. */
  async onTerminal(args, options) {
    const command = [join(import.meta.dirname, "terminal.py"), REDLINE, ...args];
    const env = { TERM: "xterm", ...options?.env };
    return (await this.run("/usr/bin/python3", command, { ...options, env })).stdout;
  }

  async json(args, options) {
    const { code, stdout, stderr } = await this.redline([...args, "--json"], options);
    assert.equal(code, 0, stderr);
    return JSON.parse(stdout);
  }

  folder(name, files = {}) {
    const root = join(this.home, name);
    mkdirSync(root, { recursive: true });
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    return root;
  }

  /** A git repository with one commit. */
  project(name, files = { "package.json": "{}", "src/Button.jsx": "" }) {
    const root = this.folder(name, files);
    this.git(root, "init", "-q");
    this.git(root, "add", ".");
    this.git(root, "commit", "-qm", "Start");
    return root;
  }

  git(cwd, ...args) {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
    execFileSync("git", [...identity, ...args], { cwd, env: this.env, stdio: "pipe" });
  }

  /** A process that listens on a port from `cwd`, as a dev server does. */
  async devServer(cwd, { port = 0, host = "127.0.0.1", title = "node" } = {}) {
    const script = `process.title = ${JSON.stringify(title)};
      require("net").createServer((socket) => socket.destroy()).listen(${port}, "${host}", function () { console.log(this.address().port); });`;
    const child = this.spawn(process.execPath, ["-e", script], { cwd });
    const bound = Number(await printed(child, /(\d+)\n/));
    return { port: bound, origin: `http://localhost:${bound}`, stop: () => stop(child) };
  }
}

// Below the ports that the system gives out, so that no other program is given one before the test uses it.
let nextPort = randomInt(20_000, 32_000);

export async function freePort() {
  for (;;) {
    const port = nextPort++;
    const server = createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
    } catch (error) {
      if (error.code === "EADDRINUSE") continue;
      throw error;
    }
    await once(server.close(), "close");
    return port;
  }
}

export function assertFails(result, code, message) {
  assert.deepEqual([result.code, result.stdout], [code, ""], result.stderr);
  assert.match(result.stderr, message);
}

/** SQLite's integrity and foreign key checks pass, and the store holds `count` annotations. */
export async function assertWhole(world, count) {
  const { stdout } = await world.redline(["doctor", "--json"], {
    env: { PATH: "", REDLINE_PORT: String(world.port) },
  });
  const { status, message } = JSON.parse(stdout).checks.find(({ name }) => name === "store");
  assert.deepEqual([status, Number(message.match(/(\d+) annotation/)?.[1])], ["ok", count], message);
}

/** What a process has resident, or with `VmHWM` the most that it has had. */
export function memoryMb({ pid }, field = "VmRSS") {
  return readFileSync(`/proc/${pid}/status`, "utf8").match(`${field}:\\s*(\\d+)`)[1] / 1024;
}

/** Every file under `root`, by its relative path. */
export function filesIn(root) {
  const paths = readdirSync(root, { recursive: true }).filter((path) => statSync(join(root, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), "latin1")]));
}

/** Changes a file as an agent would. */
export function rewrite(file, old, replacement) {
  const text = readFileSync(file, "utf8");
  assert.notEqual(text.replace(old, replacement), text, `${file} lacks ${old}`);
  writeFileSync(file, text.replace(old, replacement));
}

function killGroup(leader) {
  try {
    process.kill(-leader, "SIGKILL");
  } catch (error) {
    // macOS says EPERM of a group that holds only zombies.
    if (!["ESRCH", "EPERM"].includes(error.code)) throw error;
  }
}

export async function stop(child, signal = "SIGTERM") {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, "exit");
}

/** The state that `ps` shows, or "" for a process that has gone. */
export function stateOf(pid) {
  return spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim();
}

/** A process runs on for a moment after the signal is sent. */
export async function freeze(pid) {
  process.kill(pid, "SIGSTOP");
  await eventually(() => assert.match(stateOf(pid), /^T/));
}

/** Resolves with the first group of `pattern` once the child has printed it. */
export function printed(child, pattern) {
  return new Promise((found, failed) => {
    let output = "";
    const read = (chunk) => {
      const match = (output += chunk).match(pattern);
      if (match) found(match[1]);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", (chunk) => (output += chunk));
    child.on("close", (code) =>
      failed(new Error(`exited with ${code} before printing ${pattern}:\n${output}`)),
    );
  });
}

const RETRY_LIMIT_MS = 45_000;
const retryDeadline = new AsyncLocalStorage();

/** For state that has no event which a test could wait on. Calls inside `check` share its deadline. */
export async function eventually(check) {
  const deadline = retryDeadline.getStore() ?? Date.now() + RETRY_LIMIT_MS;
  for (;;) {
    try {
      return await retryDeadline.run(deadline, check);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((later) => setTimeout(later, 50));
    }
  }
}
