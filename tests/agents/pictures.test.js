// Each real agent passes the user's mock-up on to its model.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { MOCK_UP_COLOUR, mockUp, widthOf } from "../support/pictures.js";
import { sentence } from "../support/stand-in.js";
import { HEADLESS, User } from "./user.js";

for (const [name, setupFlags, args] of HEADLESS) {
  test(`${name} gives its model an attached picture`, async (t) => {
    const user = await User.of(t, name, setupFlags);
    const id = await user.send();
    const file = join(user.world.folder("files", { "mock.png": mockUp() }), "mock.png");
    await user.world.json(["reply", id, "Like this", "--attach", file], { cwd: user.root });
    const { code, stderr } = await user.run(args(sentence(1)));
    assert.equal(code, 0, stderr);
    await user.editIs(id, "resolved");
    const seen = user.model.images.map((base64) =>
      widthOf(PNG.sync.read(Buffer.from(base64, "base64")), MOCK_UP_COLOUR),
    );
    assert.equal(seen[0], 300);
  });
}
