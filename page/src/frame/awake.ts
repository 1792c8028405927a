// Makes a frame render as if it were on screen, though it is not and its tab may be hidden.

import { after } from "./clock";

type FrameWindow = Window & typeof globalThis;

const FRAME_MS = 16;

/** Returns a function that stops the frame's timers. */
export function keepAwake(frame: FrameWindow): () => void {
  const cancels = new Map<number, () => void>();
  let lastId = 0;
  const schedule = (ms: number, callback: () => void, id = ++lastId): number => {
    const run = (): void => {
      cancels.delete(id);
      try {
        callback();
      } catch (error) {
        frame.reportError(error);
      }
    };
    cancels.set(id, after(ms, run));
    return id;
  };
  const cancel = (id: number): void => {
    cancels.get(id)?.();
    cancels.delete(id);
  };
  Object.assign(frame, {
    setTimeout: (callback: unknown, ms = 0, ...values: unknown[]) =>
      schedule(ms, () => typeof callback === "function" && callback(...values)),
    setInterval: (callback: unknown, ms = 0, ...values: unknown[]) => {
      const id = ++lastId;
      const tick = (): void => {
        schedule(Math.max(ms, 4), tick, id);
        if (typeof callback === "function") callback(...values);
      };
      return schedule(ms, tick, id);
    },
    requestAnimationFrame: (callback: FrameRequestCallback) =>
      schedule(FRAME_MS, () => callback(frame.performance.now())),
    requestIdleCallback: (callback: IdleRequestCallback) =>
      schedule(FRAME_MS, () => callback({ didTimeout: false, timeRemaining: () => FRAME_MS })),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    cancelIdleCallback: cancel,
  });

  Object.defineProperties(frame.Document.prototype, {
    hidden: { get: () => false, configurable: true },
    visibilityState: { get: () => "visible", configurable: true },
  });
  showEverything(frame, (callback) => schedule(FRAME_MS, callback));
  return () => [...cancels.keys()].forEach(cancel);
}

/** The user may have scrolled to what an app shows only once it is in view. */
function showEverything(frame: FrameWindow, soon: (callback: () => void) => void): void {
  frame.IntersectionObserver = class extends frame.IntersectionObserver {
    readonly #watched = new Set<Element>();

    constructor(
      private readonly callback: IntersectionObserverCallback,
      options?: IntersectionObserverInit,
    ) {
      super(callback, options);
    }

    override observe(target: Element): void {
      this.#watched.add(target);
      soon(() => {
        if (!this.#watched.has(target)) return;
        const box = target.getBoundingClientRect();
        const boxes = { boundingClientRect: box, intersectionRect: box, rootBounds: box };
        this.callback(
          [{ ...boxes, target, isIntersecting: true, intersectionRatio: 1, time: frame.performance.now() }],
          this,
        );
      });
    }

    override unobserve(target: Element): void {
      this.#watched.delete(target);
    }

    override disconnect(): void {
      this.#watched.clear();
    }
  };
}
