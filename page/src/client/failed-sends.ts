// Notices when the overlay's Send has not arrived.

import { isInOverlay } from "../overlay-host";

/** Newer overlays also bootstrap by themselves. Only one that follows a click or a key this soon is a Send. */
const SEND_MS = 1000;

type OnRequest = (address: string, startTime: number, status: number) => void;

/** `onSend` gets each Send's HTTP status, or 0 if nothing answered. */
export function watchSends(origin: string, onSend: (status: number) => void): void {
  let pressedAt = -Infinity;
  const notePress = (event: Event): void => {
    if (isInOverlay(event)) pressedAt = performance.now();
  };
  for (const type of ["click", "keydown"]) addEventListener(type, notePress, true);

  const onRequest: OnRequest = (address, startTime, status) => {
    const isPressed = startTime >= pressedAt && startTime - pressedAt < SEND_MS;
    const isFailedStart = address === `${origin}/v1/bootstrap` && isPressed && status !== 200;
    // After a 401 the overlay gets a new token, and sends it again.
    if (isFailedStart || (address.startsWith(`${origin}/v1/annotations/`) && status !== 401)) onSend(status);
  };
  if ("responseStatus" in PerformanceResourceTiming.prototype) watchTimings(onRequest);
  else watchFetch(origin, onRequest);
}

/** This leaves the page's `fetch` as it is. */
function watchTimings(onRequest: OnRequest): void {
  new PerformanceObserver((list) => {
    for (const { name, startTime, responseStatus } of list.getEntries() as PerformanceResourceTiming[])
      onRequest(name, startTime, responseStatus);
  }).observe({ type: "resource" });
}

/** Safari's timings have no status, and leave out a request that failed. */
function watchFetch(origin: string, onRequest: OnRequest): void {
  const { fetch } = window;
  window.fetch = (input, init) => {
    const startTime = performance.now();
    const response = fetch(input, init);
    if (typeof input === "string" && input.startsWith(`${origin}/v1/`)) {
      response.then(
        ({ status }) => onRequest(input, startTime, status),
        () => onRequest(input, startTime, 0),
      );
    }
    return response;
  };
}
