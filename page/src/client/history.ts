// Notes what a later check needs to know of the page's past: its errors, hot updates and first use.

import { logErrors } from "../error-log";
import type { PageHistory } from "../globals";
import { isInOverlay, overlayParts } from "../overlay-host";

export function recordHistory(): PageHistory {
  let used: { address: string; elements: WeakSet<Element> } | undefined;
  const history: PageHistory = {
    errors: window.__REDLINE_ERRORS__ ?? logErrors(window),
    isComplete: window.__REDLINE_ERRORS__ !== undefined,
    updatedAt: performance.timeOrigin,
    beforeUse: () => (used?.address === location.href ? used.elements : undefined),
  };

  const noteUse = (event: Event): void => {
    if (used?.address === location.href || !reachesApp(event)) return;
    used = { address: location.href, elements: new WeakSet(document.querySelectorAll("body, body *")) };
  };
  for (const type of ["pointerdown", "click", "keydown"]) addEventListener(type, noteUse, true);

  // Vite gives the modules of one update the same `t`, and webpack names its updates.
  let newestStamp = 0;
  new PerformanceObserver((list) => {
    for (const { name, startTime } of list.getEntries()) {
      const stamp = Number(/\.\w+\?(?:.*&)?t=(\d{13})\b/.exec(name)?.[1] ?? 0);
      if (stamp <= newestStamp && !name.includes(".hot-update.js")) continue;
      newestStamp = Math.max(newestStamp, stamp);
      history.updatedAt = Date.now() - (performance.now() - startTime);
    }
  }).observe({ type: "resource" });
  return history;
}

function reachesApp(event: Event): boolean {
  const isEditing = overlayParts("overlay").length > 0;
  const togglesOverlay = event instanceof KeyboardEvent && ["Control", "Meta", "."].includes(event.key);
  return !isEditing && !togglesOverlay && !isInOverlay(event);
}
