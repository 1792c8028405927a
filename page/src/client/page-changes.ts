import { DARK } from "../current-page";

const SETTLE_MS = 150;

/** Calls `notice` whenever the page's path, size, scheme or root element may have changed. */
export function onPageChange(notice: () => void): void {
  new MutationObserver(notice).observe(document.documentElement, { attributes: true, childList: true });
  matchMedia(DARK).addEventListener("change", notice);
  // A router may change the path at any time, but each edit is sent by a click or a key.
  for (const type of ["pointerdown", "keydown", "popstate"]) addEventListener(type, notice, true);
  document.addEventListener("visibilitychange", notice);
  window.navigation?.addEventListener("currententrychange", notice);

  let timer = 0;
  const noticeSoon = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(notice, SETTLE_MS);
  };
  for (const type of ["resize", "pointerup", "keyup"]) addEventListener(type, noticeSoon, true);
}
