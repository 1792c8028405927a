import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { buildAssets } from "./build.js";

const assets = Object.entries(buildAssets());
const named = (name) => assets.find(([path]) => path.endsWith(name))[1];

test.each(assets)("%s is what its source builds", (path, text) => {
  expect(readFileSync(path, "utf8") === text, "Run `make assets`.").toBe(true);
});

test("gzipped, client.js is under 15 KB, and what a dev server adds to a page under 3 KB", () => {
  const connect = /String\.raw`(.*?)`/s.exec(named("vite.mjs"))[1];
  expect(gzipSync(named("client.js")).length).toBeLessThan(15_000);
  expect(gzipSync(connect).length).toBeLessThan(3000);
});

test("each plugin has the one port that `redline init` replaces", () => {
  for (const name of ["vite.mjs", "next.cjs"]) expect(named(name).split("|| 4774;")).toHaveLength(2);
});
