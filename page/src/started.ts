// A page from a server shows its markup before its framework has taken that over.

import { overlayHost } from "./overlay-host";

interface ReactContainer {
  stateNode: { current: { child: unknown } };
}

interface VueContainer extends Node {
  __vue_app__?: { $nuxt?: { isHydrating: boolean } };
}

/** Whether React has drawn or hydrated the root in `container`. None if it has no root there. */
export function hasReactDrawn(container: Node): boolean | undefined {
  const root = Object.entries(container).find(([key]) => key.startsWith("__reactContainer$"))?.[1];
  return root ? (root as ReactContainer).stateNode.current.child !== null : undefined;
}

function hasVueDrawn(container: Node): boolean {
  const app = (container as VueContainer).__vue_app__;
  return app !== undefined && !app.$nuxt?.isHydrating;
}

/** The framework is about to take the page over, and reports a mismatch if that has changed first. */
export function awaitsHydration(): boolean {
  const nuxt = document.getElementById("__nuxt");
  if (nuxt) return !hasVueDrawn(nuxt);
  const isExpected = ["__next_f", "__remixContext", "__reactRouterContext"].some((name) => name in window);
  return !(hasReactDrawn(document) ?? !isExpected);
}

/** Whether `page`, a fresh load of this one, has come as far. */
export function hasStarted(page: Document): boolean {
  // The app's own overlay appears once its first effects have run.
  if (overlayHost() && !window.__REDLINE_OVERLAY__?.root) return overlayHost(page) !== null;
  return !isTakenOver(document) || isTakenOver(page);
}

function isTakenOver(page: Document): boolean {
  const containers = [page, ...page.querySelectorAll("body, body > *, body > * > *")];
  return containers.some((node) => hasReactDrawn(node) || hasVueDrawn(node) || "__svelte_meta" in node);
}
