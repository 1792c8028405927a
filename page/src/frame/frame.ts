// A fresh load of the page, in a frame that the user cannot notice. It has the newest code and no preview.

import { logErrors } from "../error-log";
import { FRAME_NAME, type LoggedError } from "../globals";
import { applyTheme } from "../pin/scene";
import type { Scene } from "../protocol";
import { Activity } from "./activity";
import { keepAwake } from "./awake";
import { after } from "./clock";
import { hiddenFrame } from "./hidden";
import { forceSchemeInScripts, forceSchemeInStyles } from "./scheme";
import { silence } from "./silence";

type FrameWindow = Window & typeof globalThis;

const LOAD_TIMEOUT_MS = 30_000;

/** The app has forbidden framing once, so the browser need not complain again. */
let isFramingDenied = false;

export class Frame {
  readonly activity = new Activity();
  /** All that nothing caught, from the frame's very start. */
  errors: LoggedError[] = [];
  /** What the app has passed to `console.error`, where React names what a boundary has caught. */
  readonly reported: string[] = [];
  status = 0;
  /** When the server began its answer. */
  servedAt = Date.now();
  /** The page has reloaded or left, and would no longer be silent. */
  hasLeft = false;
  readonly #host: HTMLElement;
  readonly #element: HTMLIFrameElement;
  #stopTimers = (): void => {};
  readonly #focused = document.activeElement;

  private constructor(
    private readonly scene: Scene,
    private readonly redline: string,
  ) {
    ({ host: this.#host, frame: this.#element } = hiddenFrame("redline-check", scene));
  }

  static async open(
    address: string,
    scene: Scene,
    redline: string,
  ): Promise<Frame | "serverDown" | "notLoaded"> {
    if (!isFramingDenied) {
      const frame = new Frame(scene, redline);
      const hasLoaded = await frame.#navigate(address);
      if (frame.hasLeft || (hasLoaded && frame.#element.contentDocument)) return frame;
      frame.close();
      if (!hasLoaded) return "notLoaded";
    }
    // A page that cannot be read in its frame has either no server, or a header that forbids framing.
    const response = await fetchPage(address);
    if (!response) return "serverDown";
    const policy = response.headers.get("content-security-policy") ?? "";
    isFramingDenied = response.headers.has("x-frame-options") || /frame-|child-src|default-src/.test(policy);
    const frame = new Frame(scene, redline);
    if (await frame.#write(response, new URL(address).hash).catch(() => false)) return frame;
    frame.close();
    return "notLoaded";
  }

  /** The page in the edit's theme, with its animations at their end. None once it has left. */
  get document(): Document | undefined {
    const page = this.hasLeft ? null : this.#element.contentDocument;
    if (!page?.documentElement) return undefined;
    applyTheme(page.documentElement, this.scene.rootAttributes);
    forceSchemeInStyles(page, this.scene.prefersDark);
    for (const animation of page.getAnimations()) {
      if (Number(animation.effect?.getComputedTiming().endTime) < Infinity && animation.playbackRate !== 0)
        animation.finish();
    }
    return page;
  }

  close(): void {
    const hasFocus = document.activeElement === this.#host;
    this.#stopTimers();
    this.activity.stop();
    this.#host.remove();
    if (hasFocus) this.#returnFocus();
  }

  async #navigate(address: string): Promise<boolean> {
    this.#element.src = address;
    // A new frame's window is kept for the first page of the same origin, and with it what is done to it here.
    const frame = this.#attach();
    this.#listen(frame);
    const hasLoaded = await this.#loaded(frame);
    const page = this.hasLeft ? null : this.#element.contentDocument;
    if (page) {
      const [entry] = frame.performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
      this.servedAt += entry?.responseStart ?? 0;
      this.activity.watchChanges(page);
      // Safari does not tell a page its status, so the server is asked again.
      this.status = entry?.responseStatus ?? (await fetchPage(address))?.status ?? 0;
    }
    return hasLoaded;
  }

  async #write(response: Response, fragment: string): Promise<boolean> {
    const html = await response.text();
    const frame = this.#attach();
    frame.document.open();
    frame.history.replaceState(null, "", response.url + fragment);
    this.#listen(frame);
    const loaded = this.#loaded(frame);
    // The frame has this page's policy, and so needs this page's nonce.
    const nonce = document.querySelector<HTMLElement>("script[nonce]")?.nonce;
    const theirs = /\snonce="([^"]+)"/.exec(html)?.[1];
    frame.document.write(nonce && theirs ? html.replaceAll(theirs, nonce) : html);
    frame.document.close();
    this.status = response.status;
    this.activity.watchChanges(frame.document);
    return loaded;
  }

  #attach(): FrameWindow {
    this.#element.name = FRAME_NAME;
    this.#element.sandbox.add("allow-scripts", "allow-same-origin");
    this.#element.allow = "autoplay 'none'; camera 'none'; microphone 'none'; geolocation 'none'";
    document.documentElement.append(this.#host);

    const frame = this.#element.contentWindow as FrameWindow;
    frame.__REDLINE__ = {};
    silence(frame, this.scene.preferences);
    this.#stopTimers = keepAwake(frame);
    forceSchemeInScripts(frame, this.scene.prefersDark);
    this.activity.watchRequests(frame, this.redline);
    frame.console.error = (...values: unknown[]) => {
      const error = values.find((value) => value instanceof frame.Error);
      if (error) this.reported.push(error.message);
    };
    return frame;
  }

  #listen(frame: FrameWindow): void {
    this.errors = logErrors(frame);
    const noteFailedScript = ({ target }: Event): void => {
      const script = target as HTMLScriptElement;
      if (script.localName !== "script" || !script.src.startsWith(location.origin)) return;
      this.errors.push({
        text: `${new URL(script.src).pathname} did not load.`,
        isThrown: true,
        at: Date.now(),
      });
    };
    frame.addEventListener("error", noteFailedScript, true);
    frame.addEventListener("focus", () => this.#returnFocus(), true);
    frame.addEventListener("play", ({ target }) => ((target as HTMLMediaElement).muted = true), true);
  }

  /** False if it takes too long. A slow picture is not waited for. */
  #loaded(frame: FrameWindow): Promise<boolean> {
    return new Promise((resolve) => {
      const cancel = after(LOAD_TIMEOUT_MS, () => resolve(false));
      const done = (): void => {
        cancel();
        this.activity.changedAt = Date.now();
        resolve(true);
      };
      this.#element.addEventListener("load", done);
      frame.addEventListener("DOMContentLoaded", done);
      frame.addEventListener("pagehide", () => {
        if (frame.location.href === "about:blank" || !this.#host.isConnected) return;
        this.hasLeft = true;
        after(0, () => this.close());
        done();
      });
    });
  }

  #returnFocus(): void {
    if (document.activeElement !== this.#host) return;
    this.#element.blur();
    window.focus();
    (this.#focused as HTMLElement | null)?.focus({ preventScroll: true });
  }
}

/** None if the server does not answer. */
function fetchPage(address: string): Promise<Response | undefined> {
  const signal = AbortSignal.timeout(LOAD_TIMEOUT_MS);
  return fetch(address, { headers: { accept: "text/html" }, cache: "no-store", signal }).catch(
    () => undefined,
  );
}
