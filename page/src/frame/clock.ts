// Timers that keep time in a hidden tab, where the browser lets a page's own fire once a second or minute.

const WORKER_CODE = "onmessage = ({ data: [id, ms] }) => setTimeout(() => postMessage(id), ms)";

const waiting = new Map<number, () => void>();
let lastId = 0;
let worker: Worker | null | undefined;

/** Calls `callback` once, after `ms`. Returns a function that cancels it. */
export function after(ms: number, callback: () => void): () => void {
  const id = ++lastId;
  const cancel = (): void => {
    clearTimeout(timer);
    waiting.delete(id);
  };
  const fire = (): void => {
    cancel();
    callback();
  };
  const timer = setTimeout(fire, ms);
  waiting.set(id, fire);
  if (document.hidden) startWorker()?.postMessage([id, ms]);
  return cancel;
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => after(ms, resolve));
}

/** Waits until `isDone`, and until the time `deadline` at the latest. */
export async function waitFor(isDone: () => boolean, deadline: number): Promise<void> {
  while (!isDone() && Date.now() < deadline) await sleep(15);
}

/** `null` where the page's policy allows none. Its own timers then have to do. */
function startWorker(): Worker | null {
  if (worker !== undefined) return worker;
  try {
    worker = new Worker(URL.createObjectURL(new Blob([WORKER_CODE], { type: "text/javascript" })));
    worker.onmessage = ({ data }) => waiting.get(data)?.();
  } catch {
    worker = null;
  }
  return worker;
}
