// A new app of each framework, with one shared component that its page uses twice.

import assert from "node:assert/strict";
import {
  assertCleanBuild,
  assertEditIsMatched,
  doctorSays,
  HEALTHY,
  initWithInstall,
  shell,
  startCommand,
} from "./new-app.js";
import { launchBrowser, Overlay } from "./overlay.js";
import { shopAt } from "./shop.js";
import { eventually, World } from "./world.js";

const fromVite = (template, starter = 9) =>
  `npm create --yes vite@${starter} app -- --template ${template} --no-interactive`;
const fromNpm = (type, scripts, packages) =>
  `mkdir app && cd app && echo '${JSON.stringify({ private: true, type, scripts })}' > package.json && npm install ${packages}`;
const STYLE = 'style="padding: 4px 8px"';
// Clear of the overlay's rulers, whatever the template's styles are.
const USES = '<div style="margin: 90px; display: flex">\n<Chip label="One" />\n<Chip label="Two" />\n</div>';
const JSX_USES = USES.replace(/"margin.*"/, '{{ margin: "90px", display: "flex" }}');
const VUE_CHIP = `<script setup lang="ts">\ndefineProps<{ label: string }>()\n</script>\n\n<template>\n  <!-- 🍵 --><button class="chip" ${STYLE}>{{ label }}</button>\n</template>\n`;
const SVELTE_CHIP = `<script lang="ts">\n  let { label }: { label: string } = $props();\n</script>\n\n<!-- 🍵 --><button class="chip" onclick={() => 1 > 0} ${STYLE}>{label}</button>\n`;
export const REACT_CHIP = `export function Chip({ label = "" }) {\n  return /* 🍵 */ <button className="chip" style={{ padding: "4px 8px" }}>{label}</button>;\n}\n`;
export const reactPage = (from) =>
  `import { Chip } from "${from}";\n\nexport default function Page() {\n  return (${JSX_USES});\n}\n`;

const react = (vite, plugin, version) => ({
  create: fromNpm(
    "module",
    { dev: "vite", build: "vite build" },
    `vite@${vite} ${plugin} react@${version} react-dom@${version}`,
  ),
  component: ["src/Chip.tsx", REACT_CHIP],
  page: ["src/App.tsx", reactPage("./Chip")],
  files: {
    "index.html": '<div id="root"></div><script type="module" src="/src/main.tsx"></script>',
    "src/main.tsx":
      'import { createRoot } from "react-dom/client";\nimport App from "./App";\ncreateRoot(document.getElementById("root")!).render(<App />);',
    "vite.config.js": `import react from "${plugin.replace(/@[\d.]+$/, "")}";\nexport default { plugins: [react()] };\n`,
  },
});
const astro = (version) => ({
  create: fromNpm("module", { dev: "astro dev", build: "astro build" }, `astro@${version}`),
  component: [
    "src/Chip.astro",
    `---\nconst { label } = Astro.props; // 🍵\n---\n\n<button class="chip" ${STYLE}>{label}</button>\n`,
  ],
  page: [
    "src/pages/index.astro",
    `---\nimport Chip from "../Chip.astro";\n---\n\n<html><head></head><body>\n${USES}\n</body></html>\n`,
  ],
  files: {
    "astro.config.mjs": 'import { defineConfig } from "astro/config";\n\nexport default defineConfig({});\n',
  },
});
const solid = (starter) => ({
  // Any release of its major version, since a mirror may lack the newest.
  create: `${fromVite("solid-ts", starter)} && sed -E -i.old 's/("(solid-js|@solidjs.web)": "\\^[0-9]+)[0-9.]*/\\1/' app/package.json`,
  component: [
    "src/Chip.tsx",
    `export function Chip(props: { label: string }) {\n  return <button class="chip" ${STYLE}>{props.label}</button>;\n}\n`,
  ],
  page: ["src/App.tsx", reactPage("./Chip")],
});
const PLAIN = `<div style="margin: 90px">\n<b class="chip">One</b>\n<button class="chip" ${STYLE}>Two</button>\n</div>`;

// The starters of Nuxt and Astro are downloaded from GitHub, so those two are written out here.
export const FRAMEWORKS = {
  Vue: {
    create: fromVite("vue-ts"),
    build: "npx vite build",
    component: ["src/Chip.vue", VUE_CHIP],
    page: [
      "src/App.vue",
      `<script setup lang="ts">\nimport Chip from "./Chip.vue"\n</script>\n\n<template>\n${USES}\n</template>\n`,
    ],
  },
  Svelte: {
    create: fromVite("svelte-ts"),
    component: ["src/Chip.svelte", SVELTE_CHIP],
    page: ["src/App.svelte", `<script>\n  import Chip from "./Chip.svelte";\n</script>\n\n${USES}\n`],
  },
  React: {
    create: fromVite("react-ts"),
    component: ["src/Chip.tsx", REACT_CHIP],
    page: ["src/App.tsx", reactPage("./Chip")],
  },
  "React 18 on Vite 5": react(5, "@vitejs/plugin-react@4.3", 18),
  "React on Vite 6": react(6, "@vitejs/plugin-react-swc@3", 19),
  "React on Vite 7": react(7, "@vitejs/plugin-react@5", 19),
  "Solid 1": solid(8),
  "Solid 2": solid(9),
  Preact: {
    create: fromVite("preact"),
    component: ["src/Chip.jsx", REACT_CHIP],
    page: ["src/app.jsx", reactPage("./Chip").replace("default function Page", "function App")],
  },
  "plain HTML": {
    create: fromVite("vanilla"),
    component: ["index.html", `<!doctype html>\n<body>\n${PLAIN}\n</body>\n`],
  },
  "HTML in a script": {
    create: fromVite("vanilla-ts"),
    component: ["src/main.ts", `document.querySelector("#app")!.innerHTML = \`\n${PLAIN}\`;\n`],
  },
  SvelteKit: {
    create: "npx --yes sv@0.17 create app --template minimal --types ts --no-add-ons --no-install",
    component: ["src/routes/Chip.svelte", SVELTE_CHIP],
    page: [
      "src/routes/+page.svelte",
      `<script>\n  import Chip from "./Chip.svelte";\n</script>\n\n${USES}\n`,
    ],
    output: ".svelte-kit/output/client",
    isStamped: true,
  },
  Nuxt: {
    create: fromNpm("module", { dev: "nuxt dev", build: "nuxt build" }, "nuxt@4 vue vue-router"),
    component: ["app/components/Chip.vue", VUE_CHIP],
    page: ["app/app.vue", `<template>\n${USES}\n</template>\n`],
    files: {
      "nuxt.config.ts":
        "export default defineNuxtConfig({\n  compatibilityDate: '2025-07-15',\n  devtools: { enabled: true },\n})\n",
    },
    output: ".output/public",
    isStamped: true,
    node: 22,
  },
  "React Router": {
    create: fromNpm(
      "module",
      { dev: "react-router dev", build: "react-router build" },
      "vite@7 react react-dom isbot react-router@7.12.0 @react-router/dev@7.12.0 @react-router/node@7.12.0",
    ),
    component: ["app/Chip.tsx", REACT_CHIP],
    page: ["app/home.tsx", reactPage("./Chip")],
    files: {
      "app/root.tsx":
        'import { Outlet, Scripts } from "react-router";\nexport default () => <html><head></head><body><Outlet /><Scripts /></body></html>;',
      "app/routes.ts": 'export default [{ index: true, file: "home.tsx" }];',
      "vite.config.ts":
        'import { reactRouter } from "@react-router/dev/vite";\nexport default { plugins: [reactRouter()] };\n',
    },
    output: "build",
  },
  "Next.js with pages": {
    create: fromNpm(
      "commonjs",
      { dev: "next dev", build: "next build && rm -r .next/cache" },
      "next@15 react react-dom",
    ),
    component: ["Chip.jsx", REACT_CHIP],
    page: ["pages/index.jsx", reactPage("../Chip")],
    output: ".next/static/chunks",
  },
  "Astro with a React island": {
    create: fromNpm(
      "module",
      { dev: "astro dev", build: "astro build" },
      "astro@5 @astrojs/react@4 react react-dom",
    ),
    component: ["src/Chip.tsx", REACT_CHIP],
    page: ["src/Island.tsx", reactPage("./Chip")],
    files: {
      "astro.config.mjs":
        'import react from "@astrojs/react";\nexport default { integrations: [react()] };\n',
      "src/pages/index.astro":
        '---\nimport Island from "../Island";\n---\n<html><head></head><body><Island client:idle /></body></html>',
    },
  },
  "Astro 5": astro(5),
  "Astro 7": { ...astro(7), node: 22 },
};

/** `build` is a quicker command for the second build. `isStamped` says that no two builds of the framework are the same, as each has its own id. */
export async function assertWorksWhenNew(t, name) {
  const { create, component, page, files, output = "dist", build, isStamped, node = 0 } = FRAMEWORKS[name];
  if (parseInt(process.versions.node) < node) return t.skip(`it needs Node.js ${node}`);
  const world = await World.running(t);
  await shell(world.home, create);
  const root = world.folder("app", { ...files, ...Object.fromEntries([component, page ?? component]) });
  world.folder("app", { [component[0]]: `\ufeff${component[1]}`.replaceAll("\n", "\r\n") });
  const command = await initWithInstall(world, root);

  const session = Object.assign(World.stopped(t), { env: world.env });
  const url = await startCommand(session, root, `${command} --`);
  assert.deepEqual(await doctorSays(world, root), HEALTHY);
  await assertEditIsMatched(session, root, url, { component: component[0], page: page?.[0] });
  if (name === "Vue") await assertMoveIsTakenBack(session, root, url, page[0]);
  await session.close();

  const wired = await assertCleanBuild(root, output);
  if (isStamped) return;
  await world.json(["init", "--remove"], { cwd: root });
  assert.deepEqual(await assertCleanBuild(root, output, build), wired);
}

/** Vue patches the nodes where it has put them, so a preview that stayed would show the old order. */
async function assertMoveIsTakenBack(world, root, url, page) {
  const shop = await shopAt(world, root, url);
  const overlay = await Overlay.open(await launchBrowser(world), url);
  await overlay.select(".chip >> nth=0");
  await overlay.dragPast(".chip >> nth=1");
  const id = await overlay.sendEdit();
  await shop.pinned(id);
  assert.match(await shop.claim(id), /"One": move after “Two”/);
  const [one, two] = USES.split("\n").slice(1);
  shop.rewrite(page, `${one}\n${two}`, `${two}\n${one}`);
  assert.equal((await shop.resolve(id)).verdict, "matched");
  await eventually(async () =>
    assert.deepEqual(await overlay.page.locator(".chip").allInnerTexts(), ["Two", "One"]),
  );
}
