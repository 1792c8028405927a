import type { Client, Tasks } from "../globals";
import { loadScript } from "../load-script";
import { isInOverlay } from "../overlay-host";
import type { Task } from "../protocol";

/** Loads `measure.js` when the user first touches the overlay, or when a task comes. */
export class TaskLoader {
  #loading: Promise<Tasks | undefined> | undefined;

  constructor(
    private readonly client: Client,
    private readonly nonce: string | undefined,
  ) {
    const loadEarly = (event: Event): void => {
      if (!isInOverlay(event)) return;
      removeEventListener("pointerdown", loadEarly, true);
      void this.load();
    };
    addEventListener("pointerdown", loadEarly, true);
  }

  run(task: Task): void {
    void this.load().then((tasks) => tasks?.run(task));
  }

  load(): Promise<Tasks | undefined> {
    this.#loading ??= this.#start();
    return this.#loading;
  }

  async #start(): Promise<Tasks | undefined> {
    const hasLoaded = await loadScript(`${this.client.origin}/v1/page/measure.js`, this.nonce);
    if (hasLoaded) return window.__REDLINE__?.startTasks?.(this.client);
    this.#loading = undefined;
    return undefined;
  }
}
