// Vite's watcher drops a file's events for 50 ms after each one that it reports, and so can miss a second save.

import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { ViteDevServer } from "vite";

const SETTLE_MS = 100;

export function repeatMissedSaves({ watcher }: ViteDevServer): void {
  const reportedVersions = new Map<string, string | undefined>();
  watcher.on("change", async (file) => {
    reportedVersions.set(file, versionOf(file));
    await sleep(SETTLE_MS);
    const version = versionOf(file);
    if (version && version !== reportedVersions.get(file)) watcher.emit("change", file);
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
