// A dialog from a library takes a press or the focus outside itself as a reason to close, or to take the focus
// back. So while one is open, the app hears nothing of what the user does in the overlay and the pill.

import { isInOverlay, overlayParts } from "../overlay-host";
import { hasOpenDialog } from "./open";

const PRESSES = ["pointerdown", "mousedown", "touchstart", "click"];
const BEING_TYPED_IN = "[data-direct-edit-original-text]";

type EventClass = new (type: string, init: object) => Event;

export function shieldDialogs(): void {
  const listen = (type: string, onEvent: (event: Event) => void): void =>
    addEventListener(type, (event) => event.isTrusted && onEvent(event), {
      capture: true,
      passive: type === "wheel",
    });
  for (const type of [...PRESSES, "focusin", "focus", "wheel"]) listen(type, shieldOwn);
  for (const type of ["focusout", "blur"]) listen(type, shieldLeaving);
  listen("keydown", (event) => shieldKey(event as KeyboardEvent));
}

function shieldOwn(event: Event): void {
  if (!isInOverlay(event) || !hasOpenDialog()) return;
  // The overlay ends the typing of a text by this event, on the document.
  if (event.type === "mousedown" && document.querySelector(BEING_TYPED_IN)) return;
  event.stopPropagation();
  if (event.type === "wheel" || event.type === "touchstart") return;
  // The copy of a click does all that the click would.
  if (!repeatInside(event) || event.type === "click") event.preventDefault();
}

/** The focus goes from the dialog to the overlay. */
function shieldLeaving(event: Event): void {
  const { relatedTarget } = event as FocusEvent;
  if (!isInOverlay(event) && isInOverlay({ target: relatedTarget }) && hasOpenDialog())
    event.stopPropagation();
}

/** In edit mode, Escape and Return are the overlay's. It hears them on the window. */
function shieldKey(event: KeyboardEvent): void {
  const isOwn = isInOverlay(event);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!(isOwn || overlayParts("overlay").length > 0) || !hasOpenDialog()) return;
  event.stopPropagation();
  const isForPill = isOwn && (event.target as Element).localName === "redline-indicator";
  const isAllowed = (!isOwn || repeatInside(event)) && (isForPill || dispatchEvent(copyOf(event)));
  // A native dialog closes on Escape.
  if (!isAllowed || event.key === "Escape") event.preventDefault();
}

/** Gives the event to its target as a copy, which stays inside the shadow root. False if that is cancelled. */
function repeatInside(event: Event): boolean {
  return event.composedPath()[0]?.dispatchEvent(copyOf(event)) ?? true;
}

function copyOf(event: Event): Event {
  const init: Record<string, unknown> = {};
  for (const key in event) init[key] = event[key as keyof Event];
  return new (event.constructor as EventClass)(event.type, { ...init, composed: false });
}
