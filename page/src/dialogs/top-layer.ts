// A native modal lies above every z-index, and makes all else inert. A native popover closes on a press outside
// it. So while one is open, the overlay and the pill stand inside it, in a top layer of their own.

import { OVERLAY_HOST } from "../overlay-host";

const HOSTS = `${OVERLAY_HOST}, redline-indicator`;
const MODAL = "dialog:modal, :popover-open:is([popover=''], [popover=auto])";

export function stayAboveModals(): void {
  if (!("showPopover" in HTMLElement.prototype)) return;
  const layer = document.createElement("redline-layer");
  layer.popover = "manual";
  // The overlay leaves what has this attribute out of its selectors and its HTML.
  layer.dataset.directEdit = "layer";
  layer.style.cssText = "all: initial !important; position: fixed !important; top: 0 !important";

  // In the order in which they were opened, which is that of the top layer.
  let open: Element[] = [];
  const removals = new MutationObserver(follow);
  function follow(): void {
    const now = [...document.querySelectorAll(MODAL)];
    open = [...new Set([...open.filter((modal) => now.includes(modal)), ...now])];
    const topmost = open.at(-1);
    if (!topmost) {
      removals.disconnect();
      document.documentElement.append(...layer.children);
      return layer.remove();
    }
    // A framework may take an open dialog out of the page, or replace its content.
    removals.observe(document.documentElement, { childList: true, subtree: true });
    if (layer.parentElement !== topmost) insertUnseen(layer, topmost);
    layer.append(...[...document.querySelectorAll(HOSTS)].filter((host) => host.parentElement !== layer));
    if (!layer.matches(":popover-open")) layer.showPopover();
  }
  new MutationObserver(follow).observe(document, { subtree: true, attributeFilter: ["open"] });
  addEventListener("toggle", follow, true);
  follow();
}

/** Rules for a first or a last child would otherwise move the modal's content. */
function insertUnseen(layer: Element, modal: Element): void {
  const children = [...modal.children];
  const layout = (): string => JSON.stringify([modal, ...children].map((one) => one.getBoundingClientRect()));
  const before = layout();
  for (const next of [null, modal.firstChild, modal.lastElementChild]) {
    modal.insertBefore(layer, next);
    if (layout() === before) return;
  }
  modal.append(layer);
}
