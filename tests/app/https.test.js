// WebKit lets no https page call http, even on this machine.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import { doctorSays, HEALTHY } from "../support/new-app.js";
import { BUTTON, startShop } from "../support/shop.js";
import { launchWebKit, makeCertificate, sendPaddingInWebKit } from "../support/webkit.js";
import { eventually, freePort, rewrite } from "../support/world.js";

test("under an https dev server, WebKit's edit arrives and is checked", async (t) => {
  const shop = await startShop(t, (root) => {
    makeCertificate(root);
    rewrite(
      join(root, "vite.config.ts"),
      "server: {",
      'server: { https: { key: "key.pem", cert: "cert.pem" },',
    );
  });
  assert.match(shop.url, /^https:/);
  assert.deepEqual(await doctorSays(shop.world, shop.root), { ...HEALTHY, https: "ok" });

  const browser = await launchWebKit(shop.world);
  await browser.goto(shop.url);
  const isReachedDirectly = (port) => fetch(`http://127.0.0.1:${port}/v1/health`).then(Boolean, () => false);
  assert.equal(await browser.run(isReachedDirectly, shop.world.port), false);
  await sendPaddingInWebKit(browser, "#shop", 32);

  const [{ id }] = (await shop.agent.call("watch_edits", { claim: true, timeoutSeconds: 40 })).annotations;
  assert.match((await shop.pinned(id)).summary, /padding-inline 20px → 32px/);
  shop.rewrite(BUTTON, "px-5", "px-8");
  assert.equal((await shop.resolve(id)).verdict, "matched");

  const status = (...headers) =>
    execFileSync(
      "curl",
      [
        "-qsk",
        "--noproxy",
        "*",
        "-o",
        "/dev/null",
        "-w",
        "%{http_code}",
        "-d",
        "{}",
        ...headers.flatMap((header) => ["-H", header]),
        `${shop.url}__redline/v1/bootstrap`,
      ],
      { encoding: "utf8" },
    );
  assert.deepEqual(
    [status(), status("origin: https://shop.example"), status("x-forwarded-for: 192.0.2.1")],
    ["200", "403", "403"],
  );
});

test("behind a proxy that adds https, the console says why WebKit cannot reach Redline", async (t) => {
  const shop = await startShop(t, (root) => {
    const noteWarnings = "<script>warnings = []; console.warn = (text) => warnings.push(text)</script>";
    writeFileSync(join(root, "index.html"), `<html><head>${noteWarnings}</head></html>`);
  });
  const proxy = createServer(makeCertificate(shop.root), (incoming, outgoing) => {
    const onward = request(new URL(incoming.url, shop.url), { headers: incoming.headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    onward.on("error", () => outgoing.destroy()).end();
  });
  const port = await freePort();
  proxy.listen(port, "127.0.0.1");
  shop.world.onClose(() => proxy.close().closeAllConnections());

  const browser = await launchWebKit(shop.world);
  await browser.goto(`https://127.0.0.1:${port}`);
  await eventually(async () =>
    assert.match(String(await browser.run("() => warnings")), /Safari lets no https page call/),
  );
});
