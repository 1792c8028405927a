// The pill in the page's corner, and the panel that it opens. While that is closed the page holds one button
// and no landmark, so the app's own tests find nothing else.

import type { Actions } from "../client/actions";
import { isDark } from "../current-page";
import type { PageState } from "../protocol";
import { keep, recall } from "../storage";
import { Corner } from "./corner";
import { failedSendLook, type Look, lookOf, NEWS_MS, troubleLook } from "./look";
import { box, button, copyButton, element } from "./parts";
import { Review } from "./review";
import { STYLES } from "./styles";

const SHORTCUT = "Alt+Shift+R";
/** The overlay and the app's own controls appear some time after the page has loaded. */
const PLACE_AFTER_MS = [100, 500, 1500, 4000];

export class Pill {
  readonly #label = element("span", { className: "label", ariaLive: "polite" });
  readonly #button = element("button", {
    className: "pill",
    ariaExpanded: "false",
    title: `Redline (${SHORTCUT})`,
  });
  readonly #help = box("help");
  readonly #panel = element("div", {
    className: "panel",
    role: "dialog",
    ariaLabel: "Redline",
    tabIndex: -1,
  });
  readonly #root = box("redline", this.#button);
  readonly #host = document.createElement("redline-indicator");
  readonly #review: Review;
  readonly #corner = new Corner(this.#host, this.#root, this.#button);
  #state: PageState | undefined;
  #trouble: Look | undefined;
  /** The HTTP status of the last Send, if that failed. */
  #failedSend: number | undefined;
  /** The revision of the state when the user hid the pill. */
  #hiddenAt = recall("sessionStorage", "hidden");
  #shownHelp = "";
  #newsTimer = 0;
  #placeTimers: number[] = [];

  constructor(actions: Actions) {
    this.#review = new Review(actions);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    const shadow = this.#host.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#review.outline, this.#root);
    // The overlay leaves what has this attribute out of its selectors and its HTML.
    this.#host.dataset.directEdit = "redline";
    this.#button.append(element("i"), this.#label);
    const hide = button("Hide", "quiet", () => this.#setHidden(this.#state?.revision ?? "none"));
    hide.title = `Until something needs you, or you press ${SHORTCUT}`;
    this.#panel.append(
      this.#help,
      this.#review.element,
      box("foot", box("faint", "Drag the pill to any corner"), hide),
    );
    this.#listen();
  }

  showState(state: PageState): void {
    const isNew = state.revision !== this.#state?.revision;
    [this.#state, this.#trouble] = [state, undefined];
    if (state.needsYou && state.revision !== this.#hiddenAt) this.#setHidden("");
    if (isNew && this.#isOpen) void this.#review.load();
    this.#show();
  }

  showTrouble(isRunning: boolean): void {
    this.#trouble = troubleLook(isRunning, location.origin);
    this.#show();
  }

  /** `status` is the answer to the overlay's Send, and 0 if there was none. */
  showSend(status: number): void {
    this.#failedSend = status === 200 ? undefined : status;
    if (status !== 200) {
      this.#setHidden("");
      this.#setOpen(true);
    }
    this.#show();
  }

  /** The page may have changed its scheme, or replaced its whole document. */
  followPage(): void {
    this.#root.classList.toggle("dark", isDark());
    if (this.#hiddenAt || !this.#label.textContent) return this.#host.remove();
    if (!this.#host.isConnected) {
      // Beside the body, so that no framework owns it and no selector of the page counts it.
      document.documentElement.append(this.#host);
      this.#corner.place();
    }
    const place = (): void => {
      if (!this.#isOpen && !this.#button.matches(":hover")) this.#corner.place();
    };
    this.#placeTimers.forEach(clearTimeout);
    this.#placeTimers = PLACE_AFTER_MS.map((ms) => window.setTimeout(place, ms));
  }

  get #isOpen(): boolean {
    return this.#panel.parentNode !== null;
  }

  #listen(): void {
    this.#button.onclick = () => {
      if (!this.#corner.isDragged) void this.#toggle();
    };
    // What the user types, pastes or drops here is not for the app's own handlers.
    for (const type of ["keydown", "keypress", "keyup", "paste", "dragenter", "dragover", "drop"]) {
      this.#root.addEventListener(type, (event) => {
        event.stopPropagation();
        if (event instanceof DragEvent) event.preventDefault();
        if (!(event instanceof KeyboardEvent) || event.key !== "Escape") return;
        this.#setOpen(false);
        this.#button.focus();
      });
    }
    const closeFromOutside = ({ target }: Event): void => {
      if (target !== this.#host) this.#setOpen(false);
    };
    addEventListener("pointerdown", closeFromOutside, true);
    const takeShortcut = (event: KeyboardEvent): void => {
      if (!event.altKey || !event.shiftKey || event.ctrlKey || event.metaKey || event.code !== "KeyR") return;
      event.preventDefault();
      event.stopImmediatePropagation();
      this.#setHidden("");
      void this.#toggle();
    };
    addEventListener("keydown", takeShortcut, true);
  }

  async #toggle(): Promise<void> {
    this.#setOpen(!this.#isOpen);
    if (!this.#isOpen) return;
    this.#panel.focus();
    // Its first paint is then whole.
    this.#panel.classList.add("loading");
    await this.#review.load();
    this.#panel.classList.remove("loading");
    if (this.#panel.matches(":focus")) this.#review.focusFirst();
  }

  #setOpen(isOpen: boolean): void {
    if (isOpen === this.#isOpen) return;
    this.#button.ariaExpanded = String(isOpen);
    if (isOpen) return this.#root.append(this.#panel);
    this.#panel.remove();
    this.#review.stopPointing();
  }

  #setHidden(revision: string): void {
    if (revision === (this.#hiddenAt ?? "")) return;
    this.#hiddenAt = revision;
    keep("sessionStorage", "hidden", revision);
    this.#setOpen(false);
    this.followPage();
  }

  #look(): Look | undefined {
    if (this.#failedSend !== undefined) return failedSendLook(this.#failedSend, this.#trouble);
    return this.#trouble ?? (this.#state && lookOf(this.#state, Date.now()));
  }

  #show(): void {
    const look = this.#look();
    if (!look) return;
    const { tone, label, help = "", prompt, isCalm } = look;
    if (this.#label.textContent !== label) {
      this.#label.textContent = label;
      for (const shrinking of this.#label.getAnimations()) shrinking.currentTime = 0;
    }
    this.#button.dataset.tone = tone;
    this.#button.classList.toggle("calm", Boolean(isCalm));
    if (this.#shownHelp !== help + prompt) {
      this.#shownHelp = help + prompt;
      this.#help.replaceChildren(...(help ? [box("", help)] : []), ...(prompt ? [copyButton(prompt)] : []));
    }
    clearTimeout(this.#newsTimer);
    const staleIn = Date.parse(this.#state?.closedAt ?? "") + NEWS_MS - Date.now();
    if (staleIn > 0) this.#newsTimer = window.setTimeout(() => this.#show(), staleIn + 1);
    this.followPage();
  }
}
