// Draws stills one at a time while no check is under way and the user is not at work, and posts the pictures.

import { sleep, waitFor } from "../frame/clock";
import type { Client } from "../globals";
import type { Capture, Scene } from "../protocol";
import { draw } from "./draw";
import type { Still } from "./still";

/** Half a frame. */
const STEP_MS = 8;
/** The last steps cannot be split, so they wait for this long a break in the user's input. */
const IDLE_MS = 300;
const MAX_WAITING = 60;

type Purpose = Pick<Capture, "id" | "role" | "check">;

export class CaptureQueue {
  /** Drawing rests while this is set. */
  isHeld = false;
  readonly #waiting: { purpose: Purpose; still: Still; scene: Scene }[] = [];
  #isRunning = false;
  #stepStartedAt = 0;
  #inputAt = -Infinity;

  constructor(private readonly client: Client) {
    for (const type of ["pointermove", "pointerdown", "keydown", "wheel"])
      addEventListener(type, () => (this.#inputAt = performance.now()), { capture: true, passive: true });
  }

  add(purpose: Purpose, still: Still | undefined, scene: Scene): void {
    if (!still || this.#waiting.length === MAX_WAITING) return;
    this.#waiting.push({ purpose, still, scene });
    void this.#run();
  }

  async #run(): Promise<void> {
    if (this.#isRunning) return;
    this.#isRunning = true;
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      try {
        await this.#pause();
        const capture: Capture = {
          ...next.purpose,
          ...(await draw(next.still, next.scene, () => this.#pause())),
        };
        await this.client.post("capture", capture);
      } catch {
        // It costs only this picture.
      }
    }
    this.#isRunning = false;
  }

  async #pause(): Promise<void> {
    if (performance.now() - this.#stepStartedAt < STEP_MS) return;
    await sleep(0);
    await waitFor(() => !this.isHeld && performance.now() - this.#inputAt > IDLE_MS, Infinity);
    this.#stepStartedAt = performance.now();
  }
}
