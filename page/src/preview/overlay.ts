// Reaches the overlay's own list of edits. Version 0.2.6 keeps an edit after sending it, and sends it again
// with the next change of that element. An app may mount the overlay itself, so the way in is through React.

import { overlayHost } from "../overlay-host";
import { type Fiber, fiberOf } from "./react";

export interface OverlayEdit {
  element: HTMLElement;
  locator?: { domSelector?: string };
  /** The inline styles that it had before. */
  originalStyles: Record<string, string>;
  pendingStyles: Record<string, string>;
  textEdit: { originalText: string; newText: string } | null;
  move: object | null;
}

interface Context {
  getSessionEdits?(): OverlayEdit[];
  removeSessionEdit?(element: HTMLElement): void;
  toggleCanvas?(): void;
  selectedElement?: HTMLElement | null;
  pendingStyles?: Record<string, string>;
}

/** Sent or not. None if the page has no overlay, or one that this does not know. */
export function overlayEdits(): OverlayEdit[] {
  return (
    contexts()
      .find((context) => context.getSessionEdits)
      ?.getSessionEdits?.() ?? []
  );
}

export function toggleCanvas(): void {
  contexts()
    .find((context) => context.toggleCanvas)
    ?.toggleCanvas?.();
}

export function overlayEditOf(element: Element): OverlayEdit | undefined {
  return overlayEdits().find((edit) => edit.element === element);
}

/** Makes the overlay forget these parts of an element's edit, and leaves the page as it is. */
export function forgetInOverlay(
  element: HTMLElement,
  parts: { styles: string[]; text: boolean; move: boolean },
): void {
  const edit = overlayEditOf(element);
  if (!edit) return;
  // The panel has its own copy for the selected element.
  const copies = contexts().filter((context) => context.selectedElement === element);
  for (const property of parts.styles) {
    for (const { pendingStyles } of [edit, ...copies]) delete pendingStyles?.[property];
    delete edit.originalStyles[property];
  }
  if (parts.text) edit.textEdit = null;
  if (parts.move) edit.move = null;
  if (edit.textEdit || edit.move || Object.keys(edit.pendingStyles).length > 0) return;
  // Removing an edit would bring back the styles from before it.
  edit.originalStyles = {};
  contexts()
    .find((context) => context.removeSessionEdit)
    ?.removeSessionEdit?.(element);
}

function contexts(): Context[] {
  const parts = overlayHost()?.shadowRoot?.querySelectorAll("[data-direct-edit]") ?? [];
  const found: Context[] = [];
  let fiber: Fiber | null | undefined = [...parts].map(fiberOf).find(Boolean);
  for (; fiber; fiber = fiber.return) {
    for (const one of [fiber, fiber.alternate]) {
      const value = (one?.memoizedProps as { value?: Context } | null | undefined)?.value;
      if (value && typeof value === "object") found.push(value);
    }
  }
  return found.length > 0 ? found : preactContexts(window.__REDLINE_OVERLAY__?.root);
}

/** In a Preact app, `react` is Preact, which keeps a node's children in `__k`. */
function preactContexts(node: unknown): Context[] {
  const { __k: children, props } = (node ?? {}) as { __k?: unknown; props?: { value?: Context } };
  const own = props?.value && typeof props.value === "object" ? [props.value] : [];
  return children ? [...own, ...[children].flat().flatMap(preactContexts)] : own;
}
