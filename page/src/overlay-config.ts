import type { OverlayConfig } from "./globals";
import { keep, recall } from "./storage";

/** Returns the overlay's settings, with an id that makes each tab a session of its own. */
export function overlayConfig(): OverlayConfig {
  window.__MADE_REFINE_CONFIG__ ??= {};
  window.__MADE_REFINE_CONFIG__.mcp ??= {};
  const config = window.__MADE_REFINE_CONFIG__.mcp;
  config.workspaceId ??= tabId();
  return config;
}

export function randomId(): string {
  return Math.random().toString(36).slice(2);
}

/** A tab that is opened from another, or duplicated, starts with a copy of its storage. That says "in use". */
function tabId(): string {
  const stored = recall("sessionStorage", "tab");
  if (window !== top && stored) return stored;
  const isCopy =
    recall("sessionStorage", "tab-in-use") && !("wasDiscarded" in document && document.wasDiscarded);
  const id = stored && !isCopy ? stored : randomId();
  keep("sessionStorage", "tab", id);
  if (window === top) {
    keep("sessionStorage", "tab-in-use", "yes");
    addEventListener("pageshow", () => keep("sessionStorage", "tab-in-use", "yes"));
    addEventListener("pagehide", () => keep("sessionStorage", "tab-in-use", ""));
  }
  return id;
}
