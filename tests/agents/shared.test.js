// Each real agent calls tools through `wrap --shared`, and its end does not take the server along.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sentence } from "../support/stand-in.js";
import { ENTRYPOINT } from "../support/world.js";
import { HEADLESS, User } from "./user.js";

for (const [name, setupFlags, args] of HEADLESS) {
  test(`two runs of ${name} use one shared server`, async (t) => {
    const user = await User.of(t, name, setupFlags);
    // The scripted model knows Redline's tools, so Redline is the wrapped server.
    const shared = `wrap --shared -- ${ENTRYPOINT} --project ${user.root}`;
    const script = `#!/bin/sh\n[ $# -gt 0 ] || set -- ${shared}\nexec ${ENTRYPOINT} "$@"\n`;
    writeFileSync(join(user.world.redlineHome, "bin/redline-mcp"), script);
    const pids = [];
    for (let run = 0; run < 2; run++) {
      const id = await user.send();
      assert.equal((await user.run(args(sentence(1)))).code, 0);
      await user.editIs(id, "resolved");
      pids.push(...(await user.world.json(["status"])).sharedServers.map(({ pid }) => pid));
    }
    assert.deepEqual(pids, [pids[0], pids[0]]);
    process.kill(pids[0]);
  });
}
