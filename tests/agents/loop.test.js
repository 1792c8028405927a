// After `redline setup`, each real agent claims an edit and resolves it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sentence } from "../support/stand-in.js";
import { User } from "./user.js";

const PROMPT = sentence(1);

for (const [name, setupFlags, args] of [
  // With no terminal it cannot ask, so it needs the allow rule that comes with the hook.
  ["claude-code", ["--wake"], ["-p", PROMPT]],
  ["codex", ["--wake"], ["exec", "--dangerously-bypass-hook-trust", PROMPT]],
  ["gemini", [], ["-p", PROMPT, "--allowed-mcp-server-names", "made-refine"]],
  ["opencode", [], ["run", PROMPT]],
]) {
  test(`${name} resolves an edit in a headless run, which ends and leaves no waiter`, async (t) => {
    const user = await User.of(t, name, setupFlags);
    const id = await user.send();
    const { code, stdout, stderr } = await user.run(args);
    assert.equal(code, 0, stderr);
    assert.match(stdout, /Done/);
    await user.editIs(id, "resolved");
    await user.hasWaiters(0);
  });
}
