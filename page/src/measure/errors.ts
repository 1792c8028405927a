// The signs that a page is broken.

import type { LoggedError } from "../globals";
import { hash } from "../hash";
import { boundaryErrors } from "../preview/react";
import { plainText } from "./text";

const MAX_CHARS = 400;
const HARMLESS = [
  // React recovers from these by itself, and they depend on the time and the browser's extensions.
  /hydrat|did not match|does not match server|didn't match the client/i,
  // The browser's own notices, and all that it tells of another site's script.
  /ResizeObserver loop|^Script error/,
  // What the frame of a check does not allow.
  /SecurityError|NotAllowedError|sandbox/,
];

/** The errors that a page shows now in place of the app, or of a part of it. */
export function shownErrors(page: Document): string[] {
  return [...buildErrors(page), ...boundaryErrors(page)];
}

/** What the dev server says when it cannot build or render the page. */
export function buildErrors(page: Document): string[] {
  const errors = [viteError(page), nextError(page)].filter((text) => text !== undefined);
  // Terminals' colour codes are in some.
  return errors.map((text) => plainText(text.replace(/\p{Cc}\[[\d;]*m/gu, "")).slice(0, MAX_CHARS));
}

/** The same for an error in each load of a page, however it was reported. */
export function errorKey(text: string): number {
  const message = text.replace(/^(Uncaught |Unhandled rejection: )?(\w*Error: )?/, "");
  return hash(message.replace(/[\da-f-]*\d[\da-f-]*/gi, "").slice(0, 80));
}

/** Whether an uncaught error says that the app's code has failed. */
export function isFailure({ text, isThrown }: LoggedError): boolean {
  return isThrown && !HARMLESS.some((pattern) => pattern.test(text));
}

function viteError(page: Document): string | undefined {
  const overlay = page.querySelector("vite-error-overlay")?.shadowRoot;
  return overlay ? (overlay.querySelector(".message-body")?.textContent ?? "The build failed.") : undefined;
}

function nextError(page: Document): string | undefined {
  for (const { shadowRoot } of page.querySelectorAll("nextjs-portal")) {
    const dialog = shadowRoot?.querySelector("[data-nextjs-dialog]");
    if (!dialog || !/Build Error|Failed to compile/.test(dialog.textContent ?? "")) continue;
    const parts = [...dialog.querySelectorAll("#nextjs__container_errors_desc, [data-nextjs-terminal] pre")];
    return parts.map((part) => part.textContent).join(" ") || "The build failed.";
  }
  const message: unknown = (page.defaultView as { __NEXT_DATA__?: { err?: Error } } | null)?.__NEXT_DATA__
    ?.err?.message;
  return typeof message === "string" ? message : undefined;
}
