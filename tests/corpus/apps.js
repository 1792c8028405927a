// The corpus's own apps, each with its cases.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { casesOf } from "./cases/format.js";

async function app(name, start) {
  const cases = [];
  for (const file of readdirSync(join(import.meta.dirname, "cases", name)).sort()) {
    const { default: asks } = await import(`./cases/${name}/${file}`);
    cases.push(...casesOf(`${name}/${file.replace(/\.js$/, "")}`, asks));
  }
  return {
    name,
    folder: join(import.meta.dirname, "apps", name),
    start,
    errorPage: "main [role=alert]",
    cases,
  };
}

export const APPS = {
  vite: await app("vite", "node_modules/.bin/vite --host 127.0.0.1 --port $PORT --strictPort"),
  next: await app("next", "node_modules/.bin/next dev --hostname 127.0.0.1 --port $PORT"),
};
