import type { OverlayConfig } from "./globals";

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

function tabId(): string {
  try {
    sessionStorage["redline-tab"] ??= randomId();
    return sessionStorage["redline-tab"];
  } catch {
    return randomId();
  }
}
