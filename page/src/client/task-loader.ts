import type { Client, Tasks } from "../globals";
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
    this.#loading ??= new Promise((resolve) => {
      const script = document.createElement("script");
      script.src = `${this.client.origin}/v1/page/measure.js`;
      script.nonce = this.nonce ?? "";
      script.onload = () => resolve(window.__REDLINE__?.startTasks?.(this.client));
      script.onerror = () => {
        this.#loading = undefined;
        resolve(undefined);
      };
      document.head.appendChild(script).remove();
    });
    return this.#loading;
  }
}
