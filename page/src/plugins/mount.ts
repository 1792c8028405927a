// Mounts the overlay in a React root of its own, unless the app mounts one.

import { FRAME_NAME } from "../globals";
import { OVERLAY_HOST } from "../overlay-host";
import { awaitsHydration } from "../started";

interface React {
  createElement(component: unknown): unknown;
}

interface ReactDom {
  createRoot(container: Element): { render(element: unknown): void; unmount(): void };
}

type Module<Exports> = Exports & { default?: Exports };
export type LoadOverlay = () => Promise<[Module<React>, Module<ReactDom>, { DirectEdit: unknown }]>;

/** Long enough for an app's first effects, in which its own overlay appears. */
const TICK_MS = 100;
const MAX_TICKS = 100;

export async function mountOverlay(load: LoadOverlay): Promise<void> {
  if (window.name === FRAME_NAME || window.__REDLINE_OVERLAY__) return;
  window.__REDLINE_OVERLAY__ = {};
  for (let tick = 0; tick === 0 || (tick < MAX_TICKS && isStarting()); tick++) {
    await new Promise((resolve) => setTimeout(resolve, TICK_MS));
  }
  const countHosts = (): number => document.querySelectorAll(OVERLAY_HOST).length;
  if (countHosts() > 0) return;
  keepFastRefresh();
  const [react, dom, { DirectEdit }] = await load();
  if (countHosts() > 0) return;

  // The overlay draws into a host of its own, so the root's element stays out of the page.
  const container = document.createElement("div");
  const root = (dom.default ?? dom).createRoot(container);
  root.render((react.default ?? react).createElement(DirectEdit));
  window.__REDLINE_OVERLAY__ = { root: container };
  // An app may mount its own later, as after a login.
  const observer = new MutationObserver(() => {
    if (countHosts() < 2) return;
    observer.disconnect();
    root.unmount();
    window.__REDLINE_OVERLAY__ = {};
  });
  observer.observe(document.documentElement, { childList: true });
}

/** React tells only a hook that is there when it loads. Astro, for one, sets up Fast Refresh later, and reads this. */
function keepFastRefresh(): void {
  const renderers = new Map<number, unknown>();
  const nothing = (): void => {};
  const hook = {
    renderers,
    supportsFiber: true,
    inject: (renderer: unknown) => renderers.set(renderers.size + 1, renderer).size,
    onCommitFiberRoot: nothing,
    onCommitFiberUnmount: nothing,
  };
  window.__REACT_DEVTOOLS_GLOBAL_HOOK__ ??= hook;
}

function isStarting(): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // Its module scripts have run by then.
  return load?.domContentLoadedEventStart === 0 || awaitsHydration();
}
