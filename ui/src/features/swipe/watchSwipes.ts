// Turns pointer and wheel events on a list into swipes of its rows.
//
// It listens on the list and not on each row: after a swipe the next row slides under the pointer,
// and the trackpad's momentum must not carry that one away too.

import { axisOf, isFarEnough, isFlick, type Axis, type Sample } from "./gesture";

export type Swipe = { id: string; offset: number; willDismiss: boolean };

export type SwipeListener = {
  onMove: (swipe: Swipe) => void;
  onEnd: (swipe: Swipe) => void;
};

/** A wheel has no release. This much quiet stands for one. */
const WHEEL_QUIET_MS = 160;

function rowAt(event: Event): { id: string; width: number } | undefined {
  const row = (event.target as Element).closest<HTMLElement>("[data-annotation-id]");
  return row?.dataset.annotationId ? { id: row.dataset.annotationId, width: row.offsetWidth } : undefined;
}

export function watchSwipes(list: HTMLElement, listener: SwipeListener): () => void {
  const watching = new AbortController();
  watchDrags(list, listener, watching.signal);
  watchWheel(list, listener, watching.signal);
  return () => watching.abort();
}

function watchDrags(list: HTMLElement, { onMove, onEnd }: SwipeListener, signal: AbortSignal): void {
  let drag: { id: string; width: number; x: number; y: number; path: Sample[] } | undefined;
  let axis: Axis | undefined;

  function press(event: PointerEvent): void {
    const row = event.button === 0 ? rowAt(event) : undefined;
    drag = row && {
      ...row,
      x: event.clientX,
      y: event.clientY,
      path: [{ offset: 0, atMs: event.timeStamp }],
    };
    axis = undefined;
  }

  function move(event: PointerEvent): void {
    if (!drag) return;
    const offset = event.clientX - drag.x;
    axis ??= axisOf(offset, event.clientY - drag.y);
    if (axis !== "sideways") return;
    drag.path.push({ offset, atMs: event.timeStamp });
    onMove({ id: drag.id, offset, willDismiss: isFarEnough(offset, drag.width) });
  }

  function release(event: PointerEvent): void {
    if (drag && axis === "sideways") {
      const offset = event.clientX - drag.x;
      const willDismiss =
        isFarEnough(offset, drag.width) || isFlick(drag.path, { offset, atMs: event.timeStamp });
      onEnd({ id: drag.id, offset, willDismiss });
    }
    drag = undefined;
    // The click that ends a drag comes before this.
    setTimeout(() => drag ?? (axis = undefined));
  }

  function cancel(): void {
    if (drag) onEnd({ id: drag.id, offset: 0, willDismiss: false });
    drag = undefined;
  }

  list.addEventListener("pointerdown", press, { signal });
  list.addEventListener("click", (event) => axis && event.stopPropagation(), { signal, capture: true });
  window.addEventListener("pointermove", move, { signal });
  window.addEventListener("pointerup", release, { signal });
  window.addEventListener("pointercancel", cancel, { signal });
  window.addEventListener("blur", cancel, { signal });
}

function watchWheel(list: HTMLElement, { onMove, onEnd }: SwipeListener, signal: AbortSignal): void {
  let run: { row: ReturnType<typeof rowAt>; dx: number; dy: number; axis?: Axis; swipe?: Swipe } | undefined;
  let quiet: number | undefined;

  function letGo(): void {
    if (run?.swipe) onEnd(run.swipe);
    if (run) run = { ...run, row: undefined, swipe: undefined };
  }

  function turn(event: WheelEvent): void {
    clearTimeout(quiet);
    quiet = window.setTimeout(() => {
      letGo();
      run = undefined;
    }, WHEEL_QUIET_MS);
    run ??= { row: rowAt(event), dx: 0, dy: 0 };
    run.dx -= event.deltaX;
    run.dy -= event.deltaY;
    run.axis ??= axisOf(run.dx, run.dy);
    if (run.axis !== "sideways") return;
    event.preventDefault();
    if (!run.row) return;
    run.swipe = { id: run.row.id, offset: run.dx, willDismiss: isFarEnough(run.dx, run.row.width) };
    // Once it is out of sight, there is no need to wait for the momentum to die.
    if (Math.abs(run.dx) < run.row.width) onMove(run.swipe);
    else letGo();
  }

  list.addEventListener("wheel", turn, { signal, passive: false });
}
