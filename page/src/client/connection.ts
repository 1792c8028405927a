// Receives Redline's messages, also in a hidden tab, since that is where most checks are made.

import type { PageMessage } from "../protocol";
import { PROXY_PATH } from "../proxy-path";
import type { Api } from "./api";

const RETRY_MS = [300, 1000, 2000, 4000];
const LONGEST_RETRY_MS = 8000;
/** Tells Redline that this tab is loading another page of the app, so that its checks wait for that. */
const RELOADING = 4000;
const STREAM_LOCK = "redline-stream";

interface Listener {
  onOpen(): void;
  onMessage(message: PageMessage): void;
  onTrouble(isRunning: boolean): void;
}

export class Connection {
  #attempt: AbortController | undefined;
  #isStream = false;
  #failures = 0;
  #retryTimer = 0;
  #lockRequests = 0;

  constructor(
    private readonly api: Api,
    private readonly pageId: string,
    private readonly listener: Listener,
  ) {}

  start(): void {
    const connect = (): void => void this.#connect();
    addEventListener("focus", connect);
    addEventListener("pageshow", connect);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#limitHiddenStreams();
      else connect();
    });
    addEventListener("pageswap", (event) => this.#disconnect(event.activation ? RELOADING : undefined));
    addEventListener("pagehide", () => this.#disconnect());
    connect();
  }

  async #connect(): Promise<void> {
    clearTimeout(this.#retryTimer);
    if (this.#attempt) return;
    const attempt = new AbortController();
    this.#attempt = attempt;
    // Another Redline may answer now, or another project may have this port.
    this.api.forgetToken();
    try {
      const hasOpened = await this.#readSocket(await this.api.token(), attempt.signal);
      // A content security policy may allow Redline's address for requests, and not for sockets.
      if (!hasOpened) await this.#readStream(attempt.signal);
    } catch {
      // Handled as a closed connection is.
    }
    // A restart is over before anyone needs to know.
    if (!attempt.signal.aborted && this.#failures > 0) this.listener.onTrouble(await this.api.isRunning());
    if (attempt.signal.aborted) return;
    this.#disconnect();
    const delay = RETRY_MS[this.#failures++] ?? LONGEST_RETRY_MS;
    this.#retryTimer = window.setTimeout(() => this.#connect(), delay);
  }

  #disconnect(code?: number): void {
    clearTimeout(this.#retryTimer);
    this.#attempt?.abort(code);
    this.#attempt = undefined;
    this.#isStream = false;
  }

  #opened(): void {
    this.#failures = 0;
    this.listener.onOpen();
  }

  /** Ends when the socket does, and says whether it ever opened. */
  #readSocket(token: string, signal: AbortSignal): Promise<boolean> {
    signal.throwIfAborted();
    // A dev server passes on requests, and would leave a socket hanging.
    if (this.api.origin.endsWith(PROXY_PATH)) return Promise.resolve(false);
    const query = new URLSearchParams({ page: this.pageId, token });
    let socket: WebSocket;
    try {
      socket = new WebSocket(`${this.api.origin.replace("http", "ws")}/v1/page/socket?${query}`);
    } catch {
      return Promise.resolve(false);
    }
    let hasOpened = false;
    signal.addEventListener("abort", () => socket.close(signal.reason === RELOADING ? RELOADING : undefined));
    socket.onopen = () => {
      hasOpened = true;
      this.#opened();
    };
    socket.onmessage = ({ data }) => this.listener.onMessage(JSON.parse(data));
    return new Promise((resolve) => {
      socket.onclose = socket.onerror = () => resolve(hasOpened);
    });
  }

  async #readStream(signal: AbortSignal): Promise<void> {
    const response = await this.api.call(`states?page=${this.pageId}`, undefined, signal);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    this.#isStream = true;
    this.#opened();
    if (document.hidden) this.#limitHiddenStreams();
    let rest = "";
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      const lines = (rest + part.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) this.listener.onMessage(JSON.parse(line));
    }
  }

  /** A stream takes one of the browser's six connections. Of an app's hidden tabs, only the latest keeps its own. */
  #limitHiddenStreams(): void {
    const signal = this.#attempt?.signal;
    if (!this.#isStream || !signal) return;
    if (!navigator.locks) return this.#disconnect();
    const untilClosed = (): Promise<unknown> => new Promise((done) => signal.addEventListener("abort", done));
    const request = ++this.#lockRequests;
    navigator.locks.request(STREAM_LOCK, { steal: true }, untilClosed).catch(() => {
      // This tab may have taken the lock from itself, by being hidden again.
      if (document.hidden && request === this.#lockRequests) this.#disconnect();
    });
  }
}
