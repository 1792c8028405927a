import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertCleanBuild, assertEditArrives, followInit, rewrite, shell } from "../support/new-app.js";
import { startDevServer } from "../support/overlay.js";
import { World } from "../support/world.js";

for (const { version, language, page, bundlers } of [
  { version: 16, language: "--ts", page: "app/page.tsx", bundlers: [[], ["--webpack"]] },
  { version: 15, language: "--js", page: "app/page.js", bundlers: [[], ["--turbopack"]] },
]) {
  test(`a new Next.js ${version} app delivers an edit, and its build has no trace of Redline`, async (t) => {
    const world = await World.running(t);
    const root = join(world.home, "app");
    await shell(world.home, `npx --yes create-next-app@${version} app ${language} --yes --disable-git`);
    await followInit(world, root, (layout, jsx) =>
      layout
        .replace("{children}", `{children}${jsx}`)
        // The template's fonts need the internet.
        .replace(
          /import (.*) from "next\/font\/google"/,
          "const Geist = (font = {}) => ({ variable: '', font }), Geist_Mono = Geist",
        ),
    );
    rewrite(join(root, page), (text) =>
      text.includes("<h1") ? text : text.replace(/<main.*>/, "$&\n<h1>Welcome</h1>"),
    );

    for (const flags of bundlers) {
      await t.test(["next dev", ...flags].join(" "), async (t) => {
        // Its own clean-up, because Next.js runs one dev server at a time.
        const session = Object.assign(World.stopped(t), { env: world.env });
        const url = await startDevServer(
          session,
          root,
          "node_modules/next/dist/bin/next",
          "dev",
          "-p",
          "0",
          "-H",
          "127.0.0.1",
          ...flags,
        );
        // The first compile takes longer than the browser waits.
        await fetch(url);
        await assertEditArrives(session, root, url, "h1", page);
      });
    }

    await assertCleanBuild(root, ".next");
    // A server is often given the config, and none of the project's other files.
    rmSync(join(root, "redline.dev.cjs"));
    const url = await startDevServer(
      world,
      root,
      "node_modules/next/dist/bin/next",
      "start",
      "-p",
      "0",
      "-H",
      "127.0.0.1",
    );
    const html = await (await fetch(url)).text();
    assert.deepEqual([html.includes("<h1"), html.includes("data-direct-edit-source")], [true, false]);
  });
}
