const OPEN = [
  "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]",
  "[aria-expanded=true]:is([aria-haspopup], [role=combobox])",
  // MUI's popover has no role, and its button may say nothing.
  "[role=presentation] > [aria-hidden=true] ~ [tabindex='-1']",
  // It is in the page while a native popover is open.
  "redline-layer",
].join(", ");

/** Whether the app shows a dialog, a popover or a menu. */
export function hasOpenDialog(): boolean {
  return [...document.querySelectorAll(OPEN)].some((element) => element.getClientRects().length > 0);
}
