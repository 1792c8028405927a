// A save empties a file before it fills it. If Vite reads it in between, it drops all that the file imported.
// That may be React Refresh, and no hot update is then drawn until the dev server restarts.

import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Plugin } from "vite";

const RETRY_MS = 10;
/** A file that stays empty for this long is meant to be. */
const LONGEST_SAVE_MS = 500;

export function emptyReadsPlugin(): Plugin {
  // Only these are read again, since a plugin may keep a server's file from the browser by loading it as empty.
  const hadCode = new Set<string>();
  return {
    name: "redline:empty-reads",
    transform: {
      order: "pre",
      async handler(code, id, options) {
        if (options?.ssr) return null;
        if (code !== "") {
          hadCode.add(id);
          return null;
        }
        const saved = hadCode.has(id) ? await readOnceFilled(id) : undefined;
        if (saved) return { code: saved, map: null };
        hadCode.delete(id);
        return null;
      },
    },
  };
}

/** None if it stays empty, or is no file. */
async function readOnceFilled(file: string): Promise<string | undefined> {
  for (let waitedMs = 0; waitedMs < LONGEST_SAVE_MS; waitedMs += RETRY_MS) {
    const text = await readFile(file, "utf8").catch(() => undefined);
    if (text !== "") return text;
    await sleep(RETRY_MS);
  }
  return undefined;
}
