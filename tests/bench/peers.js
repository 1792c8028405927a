// Installs the peers by package name, under target/.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { TARGET } from "../support/world.js";

export const FOLDER = join(TARGET, "bench");
const NODE_PEER = "agentation-mcp@1.3.2";
const PYTHON_PEER = "mcpbridge-wrapper==0.5.0";

function installed(name, program, install) {
  const folder = join(FOLDER, name);
  if (!existsSync(join(folder, program))) {
    mkdirSync(folder, { recursive: true });
    install((command, args, env) =>
      execFileSync(command, args, { cwd: folder, env: { ...process.env, ...env }, stdio: "inherit" }),
    );
  }
  return join(folder, program);
}

export function nodePeer() {
  // Where SQLite's prebuilt binding cannot be downloaded, it is compiled against this Node's own headers.
  const prefix = resolve(process.execPath, "../..");
  const env = existsSync(join(prefix, "include/node")) ? { npm_config_nodedir: prefix } : {};
  return installed(NODE_PEER, "node_modules/.bin/agentation-mcp", (run) =>
    run("npm", ["install", "--prefix", ".", "--no-audit", "--no-fund", NODE_PEER], env),
  );
}

export function pythonPeer() {
  return installed(PYTHON_PEER, "bin/mcpbridge-wrapper", (run) => {
    run("python3", ["-m", "venv", "."]);
    run("bin/pip", ["install", "--quiet", PYTHON_PEER]);
  });
}
