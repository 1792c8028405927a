// Says whether a page is still loading or changing.

type PageWindow = Window & typeof globalThis;

export class Activity {
  changedAt = 0;
  #requests = 0;
  readonly #observer = new MutationObserver((records) => this.#note(records));

  /** Inline styles are left out, since animations and Redline's own readings change them. */
  watchChanges(page: Document): void {
    const attributeFilter = ["class", "href", "src", "hidden", "open", "data-direct-edit-source"];
    this.#observer.observe(page, { subtree: true, childList: true, characterData: true, attributeFilter });
  }

  /** Counts a frame's requests, and refuses those to Redline, so that its overlay stays unconnected. */
  watchRequests(frame: PageWindow, redline: string): void {
    const started = (): (() => void) => {
      this.#requests += 1;
      return () => {
        this.#requests -= 1;
        this.changedAt = Date.now();
      };
    };
    const { fetch } = frame;
    frame.fetch = (input, init) => {
      if (String(input).startsWith(`${redline}/v1/`) && redline !== location.origin)
        return new frame.Promise(() => {});
      const response = fetch.call(frame, input, init);
      const ended = started();
      // A copy, so that the app's own promise is still reported if nothing handles it.
      return response.finally(ended);
    };
    const { send } = frame.XMLHttpRequest.prototype;
    frame.XMLHttpRequest.prototype.send = function (this: XMLHttpRequest, body) {
      this.addEventListener("loadend", started(), { once: true });
      send.call(this, body);
    };
    new frame.PerformanceObserver(() => (this.changedAt = Date.now())).observe({ type: "resource" });
  }

  get isLoading(): boolean {
    return this.#requests > 0;
  }

  get quietMs(): number {
    return Date.now() - this.changedAt;
  }

  stop(): void {
    this.#observer.disconnect();
  }

  #note(records: MutationRecord[]): void {
    // Redline and the overlay keep their elements beside the body.
    const isOwn = ({ target, type }: MutationRecord): boolean =>
      type === "childList" && target.nodeName === "HTML";
    if (!records.every(isOwn)) this.changedAt = Date.now();
  }
}
