import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { REACT_CHIP, reactPage } from "../support/frameworks.js";
import { doctorSays, HEALTHY, initWithInstall, shell } from "../support/new-app.js";
import { launchBrowser, Overlay, startDevServer } from "../support/overlay.js";
import { shopAt } from "../support/shop.js";
import { launchWebKit, makeCertificate, sendPaddingInWebKit } from "../support/webkit.js";
import { ON_LINUX, printed, World } from "../support/world.js";

test("the steps for an app that init cannot wire lead to a matched edit", async (t) => {
  const world = await World.running(t);
  const root = world.project("site", { ".gitignore": "overlay.js" });
  const { framework, steps } = await world.json(["init"], { cwd: root });
  assert.equal(framework, null);
  await shell(root, steps[0].code[0]);
  const body = '<button style="margin: 90px; padding: 8px">Buy</button>';
  world.folder("site", {
    "index.html": `<!doctype html><head>${steps[1].code.join("")}</head>\n<body>\n${body}</body>`,
  });
  const server = world.spawn("python3", ["-u", "-m", "http.server", "-b", "127.0.0.1", "0"], { cwd: root });
  const shop = await shopAt(world, root, await printed(server, /\((http\S+)\)/));

  const overlay = await Overlay.open(await launchBrowser(world), shop.url);
  await overlay.select("body > button");
  await overlay.setPadding(30);
  const id = await overlay.sendEdit();
  await shop.claim(id);
  const { source } = await shop.agent.call("get_edit_details", { id });
  assert.deepEqual([source.fileName, source.lineNumber], ["index.html", 3]);
  shop.rewrite("index.html", "padding: 8px", "padding: 8px 30px");
  assert.equal((await shop.resolve(id)).verdict, "matched");
});

test(
  "under Next.js with https, WebKit's calls reach Redline past the app's middleware",
  ON_LINUX,
  async (t) => {
    const world = await World.running(t);
    const root = world.project("shop", {
      "package.json": '{"scripts": {"dev": "next dev"}}',
      "app/layout.jsx": "export default ({ children }) => <html><body>{children}</body></html>;",
      "app/Chip.jsx": REACT_CHIP,
      "app/page.jsx": reactPage("./Chip"),
      "middleware.js":
        "export default ({ url }) => (url.includes('redline') ? new Response('', { status: 401 }) : undefined);",
    });
    await shell(root, "npm install next@16 react react-dom");
    await initWithInstall(world, root);
    makeCertificate(root);
    const https = ["", "-key=key.pem", "-cert=cert.pem"].map((option) => `--experimental-https${option}`);
    const url = await startDevServer(
      world,
      root,
      join(root, "node_modules/next/dist/bin/next"),
      "dev",
      "-p",
      "0",
      ...https,
    );
    const shop = await shopAt(world, root, url);
    assert.deepEqual(await doctorSays(world, root), { ...HEALTHY, https: "ok" });

    const browser = await launchWebKit(world);
    await browser.goto(url);
    await sendPaddingInWebKit(browser, ".chip", 32);
    const [{ id }] = (await shop.agent.call("watch_edits", { claim: true, timeoutSeconds: 40 })).annotations;
    shop.rewrite("app/Chip.jsx", "8px", "32px");
    assert.equal((await shop.resolve(id)).verdict, "matched");
  },
);
