// Finds the app's own packages, wherever its package manager has put them.

import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const OVERLAY_NEEDS = ["react", "react-dom/client", "made-refine"];

function findPackage(name: string, folders: string[]): string {
  return createRequire(resolve(folders[0] ?? "", "package.json")).resolve(name, { paths: folders });
}

/** `through` names the package that depends on it. */
export async function loadPackage<Module>(
  name: string,
  folders: string[],
  through?: string,
): Promise<Module> {
  const from = through ? [dirname(findPackage(`${through}/package.json`, folders))] : folders;
  const module = await import(/* @vite-ignore */ pathToFileURL(findPackage(name, from)).href);
  return module.default ?? module;
}

/** The overlay's main file. None where a package is missing, as for a teammate who has not installed them yet. */
export function findOverlay(folder: string): string | undefined {
  try {
    return OVERLAY_NEEDS.map((name) => findPackage(name, [folder])).pop();
  } catch {
    return undefined;
  }
}
