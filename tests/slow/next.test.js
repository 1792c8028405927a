import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { REACT_CHIP, reactPage } from "../support/frameworks.js";
import {
  assertCleanBuild,
  assertEditIsMatched,
  doctorSays,
  HEALTHY,
  initWithInstall,
  shell,
  startCommand,
} from "../support/new-app.js";
import { World } from "../support/world.js";

const LAYOUT =
  "export default function Layout({ children }) {\n  return <html><body>{children}</body></html>;\n}\n";
const MIDDLEWARE =
  'import { NextResponse } from "next/server";\nexport default () => NextResponse.next({ headers: { "x-shop": "<b/>" } });\n';
const IMPORTS_CONFIG = (name) =>
  `"use client";\nimport config from "../../${name}";\nexport default () => <h1>{config.basePath + "/logo.png"}</h1>;\n`;
const ON_EDGE = 'export const runtime = "edge";\nexport default () => <h1>Near you</h1>;\n';

for (const { version, flags, kind, config, bundlers } of [
  {
    version: 16,
    flags: "--ts --yes",
    kind: "tsx",
    config: [
      "next.config.ts",
      'const config = { basePath: "" };\nexport default config;\nconfig.basePath = "/docs";\n',
    ],
    bundlers: ["", "--webpack"],
  },
  {
    version: 15,
    flags: "--js --yes",
    kind: "js",
    config: ["next.config.mjs", 'export default { basePath: "/docs" };\n'],
    bundlers: ["", "--turbopack"],
  },
  {
    version: 14,
    flags: "--js --app --no-eslint --no-tailwind --no-src-dir --import-alias '@/*'",
    kind: "js",
    config: [
      "next.config.js",
      'if (process.env.CI) module.exports = {};\nelse module.exports = {};\nmodule.exports.basePath = "/docs";\n',
    ],
    bundlers: ["", "--turbo"],
  },
]) {
  test(`a new Next.js ${version} app goes from init to a matched edit, and behaves as before`, async (t) => {
    const world = await World.running(t);
    await shell(
      world.home,
      `npx --yes create-next-app@${version} app ${flags} --disable-git && rm app/next.config.*`,
    );
    const [component, page] = [`app/Chip.${kind}`, `app/page.${kind}`];
    const root = world.folder("app", {
      [config[0]]: config[1],
      [component]: REACT_CHIP,
      [page]: reactPage("./Chip"),
      [`app/client/page.${kind}`]: `"use client";\n${reactPage("../Chip")}`,
      [`app/config/page.${kind}`]: IMPORTS_CONFIG(config[0].replace(".ts", "")),
      [`app/edge/page.${kind}`]: ON_EDGE,
      // The template's own has fonts from the internet.
      [`app/layout.${kind}`]:
        kind === "tsx" ? LAYOUT.replace("})", "}: { children: React.ReactNode })") : LAYOUT,
      "middleware.js": MIDDLEWARE,
      "eslint.config.mjs": "export default [{}];\n",
    });
    await initWithInstall(world, root);

    for (const bundler of bundlers) {
      await t.test(`next dev ${bundler}`, async (t) => {
        // Its own clean-up, because Next.js runs one dev server at a time.
        const session = Object.assign(World.stopped(t), { env: world.env });
        const url = await startCommand(session, root, `npx next dev ${bundler}`, "/docs");
        assert.match(await (await fetch(`${url}/config`)).text(), />\/docs\/logo\.png</);
        assert.match(await (await fetch(`${url}/edge`)).text(), />Near you</);
        await fetch(`${url}/client`);
        assert.deepEqual(await doctorSays(world, root), HEALTHY);
        await assertEditIsMatched(session, root, url, { component, page });
        await assertEditIsMatched(session, root, `${url}/client`, {
          component,
          page: `app/client/page.${kind}`,
        });
      });
    }

    rmSync(join(root, "app/config"), { recursive: true });
    await assertCleanBuild(root, ".next", "npm run build && rm -r .next/cache");
    // A server is often given the config, and none of the project's other files.
    rmSync(join(root, "redline.dev.cjs"));
    const html = await (await fetch(await startCommand(world, root, "npx next start", "/docs"))).text();
    assert.deepEqual([html.includes("<button"), html.includes("data-direct-edit-source")], [true, false]);
  });
}
