let last: { clientX: number; clientY: number } | undefined;

// On the window, so that it runs after the handlers that ask.
window.addEventListener("pointermove", ({ clientX, clientY }) => (last = { clientX, clientY }));

/** Scrolling under a resting pointer also sends moves, and those must not undo the arrow keys. */
export function hasMoved({ clientX, clientY }: { clientX: number; clientY: number }): boolean {
  return clientX !== last?.clientX || clientY !== last.clientY;
}
