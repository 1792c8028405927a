import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { buildAssets } from "./build.js";

const assets = Object.entries(buildAssets());
const named = (name) => assets.find(([path]) => path.endsWith(name))[1];

test.each(assets)("%s is what its source builds", (path, text) => {
  expect(readFileSync(path, "utf8") === text, "Run `make assets`.").toBe(true);
});

test("what loads with every page is under 15 KB gzipped", () => {
  const connect = /String\.raw`(.*?)`/s.exec(named("vite.mjs"))[1];
  expect(gzipSync(named("client.js")).length + gzipSync(connect).length).toBeLessThan(15_000);
});

test("each plugin has the one port that `redline init` replaces", () => {
  for (const name of ["vite.mjs", "next.cjs"]) expect(named(name).split("|| 4774;")).toHaveLength(2);
});
