// Notices when the overlay's Send has not arrived. It reads the browser's timings, and leaves `fetch` as it is.

import { isInOverlay } from "../overlay-host";

/** Newer overlays also bootstrap by themselves. Only one that follows a click or a key this soon is a Send. */
const SEND_MS = 1000;

/** `onSend` gets each Send's HTTP status: 0 if nothing answered, and none where the browser does not say. */
export function watchSends(origin: string, onSend: (status: number | undefined) => void): void {
  let pressedAt = -Infinity;
  const notePress = (event: Event): void => {
    if (isInOverlay(event)) pressedAt = performance.now();
  };
  for (const type of ["click", "keydown"]) addEventListener(type, notePress, true);

  new PerformanceObserver((list) => {
    for (const { name, startTime, responseStatus } of list.getEntries() as PerformanceResourceTiming[]) {
      const isPressed = startTime >= pressedAt && startTime - pressedAt < SEND_MS;
      const isFailedStart = name === `${origin}/v1/bootstrap` && isPressed && responseStatus !== 200;
      // After a 401 the overlay gets a new token, and sends it again.
      if (isFailedStart || (name.startsWith(`${origin}/v1/annotations/`) && responseStatus !== 401))
        onSend(responseStatus);
    }
  }).observe({ type: "resource" });
}
