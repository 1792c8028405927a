// Edit mode starts as a canvas, for which the overlay transforms the body. A dialog that is fixed to the window
// is then fixed to the body, and on a long page leaves the screen.

import { overlayParts } from "../overlay-host";
import { toggleCanvas } from "../preview/overlay";
import { hasOpenDialog } from "./open";

/** The user can still turn the canvas on. */
export function skipCanvasForDialogs(): void {
  addEventListener("direct-edit-canvas-change", () => {
    const isStarting = document.body.style.transform !== "" && overlayParts("overlay").length === 0;
    if (!isStarting || !hasOpenDialog()) return;
    queueMicrotask(() => document.body.style.transform && toggleCanvas());
  });
}
