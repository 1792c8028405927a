// Vite can keep the earlier of two quick saves, and a check would then blame a right change.

import { statSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { basename } from "node:path";
import { unescape } from "node:querystring";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { ViteDevServer } from "vite";

/** Vite's watcher drops a file's events for 50 ms after each one that it reports. */
const SETTLE_MS = 100;
const HOT_UPDATE = /[?&]t=\d{13}\b/;

/** Tells Vite again of a save that it has missed, or that an earlier hot update may have overtaken. */
export function repeatMissedSaves({ middlewares, watcher }: ViteDevServer): void {
  const openUpdates = new Map<IncomingMessage, string>();
  middlewares.use((request, response, next) => {
    const { url = "" } = request;
    if (HOT_UPDATE.test(url)) {
      openUpdates.set(request, unescape(url));
      response.on("close", () => openUpdates.delete(request));
    }
    next();
  });
  const isBeingServed = (file: string): boolean =>
    [...openUpdates.values()].some((url) => url.includes(`/${basename(file)}?`));

  const reportedVersions = new Map<string, string | undefined>();
  let isRepeating = false;
  watcher.on("change", async (file) => {
    if (isRepeating) return;
    reportedVersions.set(file, versionOf(file));
    // Vite has dropped its copy by then, so only a request that is already open can get the old code.
    await nextTurn();
    // With React Refresh, that old code imports the new code, runs after it, and so replaces it.
    const isOvertaken = isBeingServed(file);
    await sleep(SETTLE_MS);
    while (isOvertaken && isBeingServed(file)) await sleep(SETTLE_MS);

    const version = versionOf(file);
    if (!version || (!isOvertaken && version === reportedVersions.get(file))) return;
    reportedVersions.set(file, version);
    isRepeating = true;
    watcher.emit("change", file);
    isRepeating = false;
  });
}

/** None if the file has gone. */
function versionOf(file: string): string | undefined {
  try {
    const { mtimeMs, size } = statSync(file);
    return `${mtimeMs} ${size}`;
  } catch {
    return undefined;
  }
}
