// The pill in the page's corner, and the panel that it opens.

import { isDark } from "../current-page";
import { overlayParts } from "../overlay-host";
import type { Closed, PageState, Question } from "../protocol";
import { type Look, lookOf, NEWS_MS, outcomeOf, troubleLook } from "./look";
import { about, copyButton, element, formName, questionForm, type Reply } from "./parts";
import { STYLES } from "./styles";

export class Pill {
  readonly #label = element("span", { className: "label", role: "status" });
  readonly #button = element(
    "button",
    { className: "pill", ariaExpanded: "false" },
    element("i"),
    this.#label,
  );
  readonly #questions = element("div");
  readonly #notes = element("div");
  readonly #panel = element("div", { className: "panel", hidden: true }, this.#questions, this.#notes);
  readonly #root = element("div", { className: "redline", role: "region", ariaLabel: "Redline" });
  readonly #host = document.createElement("redline-indicator");
  #newsTimer = 0;

  constructor(private readonly reply: Reply) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    const shadow = this.#host.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#root);
    this.#root.append(this.#panel, this.#button);
    // The overlay leaves what has this attribute out of its selectors and its HTML.
    this.#host.dataset.directEdit = "redline";

    this.#button.onclick = () => this.#setOpen(Boolean(this.#panel.hidden));
    for (const type of ["keydown", "keypress", "keyup"] as const) {
      this.#root.addEventListener(type, (event) => {
        // Typing an answer must not set off the page's shortcuts.
        event.stopPropagation();
        if (event.key !== "Escape") return;
        this.#setOpen(false);
        this.#button.focus();
      });
    }
  }

  showState(state: PageState): void {
    this.#showQuestions(state.questions);
    this.#show(lookOf(state, Date.now()), state.questions.length > 0 ? [] : state.closed);
    const staleIn = Date.parse(state.closed[0]?.at ?? "") + NEWS_MS - Date.now();
    if (staleIn > 0) this.#newsTimer = window.setTimeout(() => this.showState(state), staleIn + 1);
  }

  showTrouble(isRunning: boolean): void {
    this.#show(troubleLook(isRunning, location.origin), []);
  }

  /** The page may have changed its scheme, or replaced its whole document. */
  followPage(): void {
    this.#root.classList.toggle("dark", isDark());
    // Beside the body, so that no framework owns it and no selector of the page counts it.
    if (this.#label.textContent && !this.#host.isConnected) document.documentElement.append(this.#host);
    this.#avoidOverlay();
  }

  #setOpen(isOpen: boolean): void {
    this.#panel.hidden = !isOpen;
    this.#button.ariaExpanded = String(isOpen);
    this.#avoidOverlay();
    if (isOpen) this.#panel.querySelector("input")?.focus();
  }

  /** A form stays while its question does, and with it what has been typed. */
  #showQuestions(questions: Question[]): void {
    const forms = [...this.#questions.querySelectorAll("form")];
    const names = questions.map(formName);
    for (const form of forms) {
      if (!names.includes(form.name)) form.remove();
    }
    const fresh = questions.filter((question) => !forms.some(({ name }) => name === formName(question)));
    this.#questions.append(...fresh.map((question) => questionForm(question, this.reply)));
    if (forms.length > 0 && names.length === 0) this.#setOpen(false);
  }

  #show({ state, label, help, prompt, isCalm }: Look, closed: Closed[]): void {
    clearTimeout(this.#newsTimer);
    if (this.#label.textContent !== label) {
      this.#label.textContent = label;
      for (const shrinking of this.#label.getAnimations()) shrinking.currentTime = 0;
    }
    this.#button.dataset.state = state;
    this.#button.classList.toggle("calm", Boolean(isCalm));
    const sections = closed.map((one) =>
      element("section", {}, about(one.about), element("p", {}, outcomeOf(one))),
    );
    if (help)
      sections.unshift(element("section", {}, element("p", {}, help), prompt ? copyButton(prompt) : ""));
    this.#notes.replaceChildren(...sections);
    this.followPage();
  }

  /** Takes the first place that covers none of the overlay's controls, which the user can drag anywhere. */
  #avoidOverlay(): void {
    const controls = ["panel", "toolbar", "comment-card"].flatMap(overlayParts);
    const boxes = controls.map((control) => control.getBoundingClientRect());
    // Next.js has its own badge in the corner.
    const places = document.querySelector("nextjs-portal") ? ["raised", "top"] : ["corner", "raised", "top"];
    for (const place of places) {
      this.#host.dataset.place = place;
      const { left, right, top, bottom } = this.#host.getBoundingClientRect();
      if (!boxes.some((box) => box.left < right && box.right > left && box.top < bottom && box.bottom > top))
        return;
    }
  }
}
