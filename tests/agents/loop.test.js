// After `redline setup`, each real agent claims an edit and resolves it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sentence } from "../support/stand-in.js";
import { HEADLESS, User } from "./user.js";

for (const [name, setupFlags, args] of HEADLESS) {
  test(`${name} resolves an edit in a headless run, which ends and leaves no waiter`, async (t) => {
    const user = await User.of(t, name, setupFlags);
    const id = await user.send();
    const { code, stdout, stderr } = await user.run(args(sentence(1)));
    assert.equal(code, 0, stderr);
    assert.match(stdout, /Done/);
    await user.editIs(id, "resolved");
    await user.hasWaiters(0);
  });
}
