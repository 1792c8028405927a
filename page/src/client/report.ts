import { currentPage } from "../current-page";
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
    const page = currentPage();
    if (this.#reported === JSON.stringify(page)) return;
    this.#reported = JSON.stringify(page);
    this.api.call("report", { ...page, pageId: this.pageId }).catch(() => (this.#reported = ""));
  }

  reportAgain(): void {
    this.#reported = "";
    this.report();
  }
}
