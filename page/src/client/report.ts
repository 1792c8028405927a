import { currentPage } from "../current-page";
import { hash } from "../hash";
import type { Api } from "./api";

/** Tells Redline which page the user sees, since the overlay's edits do not. */
export class Reporter {
  #reported = "";

  constructor(
    private readonly api: Api,
    private readonly pageId: string,
  ) {}

  report(): void {
    if (!this.api.hasToken || document.hidden) return;
    const query = location.search + location.hash;
    // It tells apart elements that share a path and a selector, and may hold a secret.
    const page = { ...currentPage(), queryHash: query && String(hash(query)) };
    if (this.#reported === JSON.stringify(page)) return;
    this.#reported = JSON.stringify(page);
    this.api.call("report", { ...page, pageId: this.pageId }).catch(() => (this.#reported = ""));
  }

  reportAgain(): void {
    this.#reported = "";
    this.report();
  }
}
