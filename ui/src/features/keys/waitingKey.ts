// While a view loads, React has no listener for it, nor for the views around it. A key waits here meanwhile.

import { intentOf } from "./intents";

let waiting: KeyboardEvent | undefined;

/** The latest key, if it may wait and no view has taken it. */
export function waitingKey(): KeyboardEvent | undefined {
  return waiting?.defaultPrevented ? undefined : waiting;
}

export function keepWaitingKey(): void {
  const forget = (): void => void (waiting = undefined);
  window.addEventListener("pointerdown", forget);
  window.addEventListener("blur", forget);
  window.addEventListener("keydown", (event) => {
    waiting = intentOf(event)?.[1].waitsForView ? event : undefined;
  });
}
