// Redline's in-page indicator: it points the made-refine overlay at Redline, reports the page, and
// shows what became of each edit. Everything that it shows is set as text, never as HTML.
(() => {
  const script = document.currentScript;
  if (window.__REDLINE__ || !(script instanceof HTMLScriptElement)) return;
  window.__REDLINE__ = true;

  const BASE = new URL(script.src).origin;
  const RETRY_MS = [300, 1000, 2000, 4000, 8000];
  const NEWS_MS = 60_000;
  const BURST_MS = 10_000;
  const config = ((window.__MADE_REFINE_CONFIG__ ??= {}).mcp ??= {});
  config.bootstrapUrl ??= BASE;
  config.workspaceId ??= tabId();

  /** @returns {string} */
  function tabId() {
    const fresh = Math.random().toString(36).slice(2);
    try {
      return (sessionStorage["redline-tab"] ??= fresh);
    } catch {
      return fresh;
    }
  }

  // The connection.

  /** @type {Promise<string> | undefined} */
  let token;
  /** @type {AbortController | undefined} */
  let listening;
  let [failures, retryTimer, reported] = [0, 0, ""];

  /** @type {(route: string, body?: unknown, init?: RequestInit) => Promise<Response>} */
  const request = (route, body, init) =>
    fetch(`${BASE}/v1/${route}`, { ...init, method: body ? "POST" : "GET", body: JSON.stringify(body) });

  /** @returns {Promise<string>} */
  async function bootstrap() {
    const { workspaceId, projectFingerprint } = config;
    const response = await request("bootstrap", { protocolVersion: 1, workspaceId, projectFingerprint });
    return (await response.json()).accessToken;
  }

  /** @type {(route: string, body?: unknown, signal?: AbortSignal, mayRenew?: boolean) => Promise<Response>} */
  async function call(route, body, signal, mayRenew = true) {
    const headers = { authorization: `Bearer ${await (token ??= bootstrap())}` };
    const response = await request(`page/${route}`, body, { headers, signal });
    if (response.ok) return response;
    if (response.status !== 401 || !mayRenew) throw new Error((await response.json()).error.message);
    token = undefined;
    return call(route, body, signal, false);
  }

  /** @returns {Promise<void>} */
  async function listen() {
    clearTimeout(retryTimer);
    if (document.hidden) listening?.abort();
    if (document.hidden || listening?.signal.aborted === false) return;
    const current = (listening = new AbortController());
    try {
      const response = await call("states", undefined, current.signal);
      const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
      [failures, reported] = [0, ""];
      report();
      for (let text = "", part = await reader?.read(); part?.value; part = await reader?.read()) {
        const lines = (text + part.value).split("\n");
        text = lines.pop() ?? "";
        lines.slice(-1).forEach((line) => showState(JSON.parse(line)));
      }
    } catch {
      // Handled as an ended stream is.
    }
    if (current.signal.aborted) return;
    // Another Redline may answer next, or another project may have this port by then.
    token = undefined;
    // A restart is over before anyone needs to know.
    if (failures > 0) await showTrouble();
    current.abort();
    retryTimer = setTimeout(listen, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  /** @returns {boolean} */
  function isDark() {
    const root = document.documentElement;
    const named = ` ${root.className} ${root.dataset.theme} ${getComputedStyle(root).colorScheme} `;
    const [dark, light] = [named.includes(" dark "), named.includes(" light ")];
    return dark === light ? matchMedia("(prefers-color-scheme: dark)").matches : dark;
  }

  /** @returns {void} */
  function report() {
    const page = {
      path: location.pathname,
      viewport: { width: innerWidth, height: innerHeight },
      colorScheme: isDark() ? "dark" : "light",
    };
    if (!token || document.hidden || reported === JSON.stringify(page)) return;
    reported = JSON.stringify(page);
    call("report", page).catch(() => (reported = ""));
  }

  // The pill.

  /** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, props?: Partial<HTMLElementTagNameMap[Tag]>, ...children: (Node | string)[]) => HTMLElementTagNameMap[Tag]} */
  function element(tag, props, ...children) {
    const made = Object.assign(document.createElement(tag), props);
    made.append(...children);
    return made;
  }

  const label = element("span", { className: "label", role: "status" });
  const pill = element("button", { className: "pill", ariaExpanded: "false" }, element("i"), label);
  const [questions, notes] = [element("div"), element("div")];
  const panel = element("div", { className: "panel", hidden: true }, questions, notes);
  const host = document.createElement("redline-indicator");
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { all: initial !important; position: fixed !important; inset: auto auto 16px 28px !important; z-index: 2147483647 !important; pointer-events: none !important }
    :host([data-place=raised]) { bottom: 68px !important }
    :host([data-place=top]) { inset: 28px auto auto 28px !important }
    :host([data-place=top]) .panel { order: 1 }
    @media print { :host { display: none !important } }
    * { box-sizing: border-box; margin: 0; font: inherit; color: inherit }
    main { --back: #fff; --faint: #5f5f66; --line: #00000020; --well: #0000000d; display: grid; justify-items: start; gap: 8px; color: #1c1c1f; font: 13px/18px system-ui, Inter, sans-serif }
    main.dark { --back: #29292c; --faint: #b0b0b8; --line: #ffffff2e; --well: #ffffff14; color: #f2f2f4 }
    .pill, .panel { border: 0; background: var(--back); box-shadow: 0 0 0 1px var(--line), 0 3px 12px #0003; pointer-events: auto }
    .pill { display: flex; align-items: center; height: 28px; padding: 0 10px; border-radius: 14px; font-weight: 500; cursor: pointer }
    i { width: 8px; height: 8px; border-radius: 50%; background: var(--tone, #8e8e96) }
    .label { max-width: 70vw; padding: 0 2px 0 8px; overflow: hidden; white-space: nowrap }
    .calm[aria-expanded=false]:not(:hover, :focus-visible) .label { animation: shrink .25s 6s forwards }
    [data-state=waiting], [data-state=doubtful], [data-state=paused] { --tone: #e59400 }
    [data-state=working] { --tone: #2b82f6 }
    [data-state=working] i { animation: pulse .8s infinite alternate }
    [data-state=applied], [data-state=listening] { --tone: #23a64f }
    [data-state=offline] { --tone: #e5333f }
    [data-state=question] { --tone: #fff; background: #0a63da; color: #fff }
    .panel { width: min(320px, 100vw - 44px); max-height: 60vh; padding: 2px 12px; overflow: auto; border-radius: 12px; overflow-wrap: anywhere }
    section, form { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 4px 6px; padding: 10px 0 }
    section + section, form + form, div:not(:empty) + div > :first-child { border-top: 1px solid var(--line) }
    p { grid-column: 1 / -1; white-space: pre-wrap; unicode-bidi: plaintext }
    p:empty { display: none }
    .about { overflow: hidden; color: var(--faint); font-size: 12px; text-overflow: ellipsis; white-space: nowrap }
    input, .panel button { height: 28px; margin-top: 4px; padding: 0 10px; border: 0; border-radius: 7px; background: var(--well) }
    ::placeholder { color: var(--faint) }
    .panel button { justify-self: start; background: #0a63da; color: #fff; font-weight: 500; cursor: pointer }
    :focus-visible { outline: 2px solid #2b82f6; outline-offset: 1px }
    @keyframes shrink { from { max-width: 240px } to { max-width: 0; padding: 0 } }
    @keyframes pulse { to { opacity: .35 } }
    @media (prefers-reduced-motion: reduce) { * { animation-duration: 0s !important } }`);
  const main = element("main", { role: "region", ariaLabel: "Redline" }, panel, pill);
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(main);
  // The overlay leaves what has this attribute out of its selectors and its HTML.
  host.dataset.directEdit = "redline";

  /** @type {(isOpen: boolean) => void} */
  function open(isOpen) {
    panel.hidden = !isOpen;
    pill.ariaExpanded = String(isOpen);
    dodge();
    if (isOpen) panel.querySelector("input")?.focus();
  }
  pill.onclick = () => open(Boolean(panel.hidden));
  // Typing an answer must not set off the page's shortcuts.
  main.onkeyup =
    main.onkeypress =
    main.onkeydown =
      (event) => {
        event.stopPropagation();
        if (event.key !== "Escape") return;
        open(false);
        pill.focus();
      };

  /** @type {Record<string, string>} */
  const OUTCOMES = {
    matched: "Applied",
    unknown: "Applied, not checked",
    partial: "Partly applied",
    not_found: "Not found in the source",
  };
  /** @type {(closed: Closed) => string} */
  const outcome = ({ status, verdict }) =>
    status === "dismissed" ? "Dismissed by the agent" : OUTCOMES[verdict ?? "unknown"];
  /** @type {(closed: Closed) => boolean} */
  const isDoubtful = ({ verdict }) => verdict === "partial" || verdict === "not_found";
  /** @type {(text: string) => HTMLElement} */
  const about = (text) => element("p", { className: "about", title: text }, text);

  /** @type {(state: PageState) => Look} */
  function lookOf({ isLinked, isPaused, agent, prompt, waiting, working, questions, closed }) {
    /** @type {(state: string, words: string, count: number, help: string) => Look} */
    const counted = (state, words, count, help) => ({
      state,
      label: count > 1 ? `${words} (${count})` : words,
      help,
    });
    const connect = "Start your coding agent in this project. `redline setup` connects it.";
    const link = "This page has no project yet. Link it in Redline's menu, or with `redline link`.";
    if (questions.length) return counted("question", "Needs your answer", questions.length, "");
    if (working)
      return counted("working", "Agent working", working + waiting, "An agent has taken your edit.");
    if (waiting && !isLinked) return counted("waiting", "Waiting for an agent · no project", waiting, link);
    const resume =
      "Edits wait for your review. Resume the project in Redline's menu, or with `redline resume`.";
    const ask = "Paste the prompt to your agent. After `redline setup --wake`, Send starts it.";
    const [waits, rests, help] = {
      working: ["Waiting for an agent · busy", "Agent busy", "It has taken an edit from another page."],
      woken: ["Waiting for an agent · woken", "Agent woken", "If it does not start, paste the prompt to it."],
      listening: ["Waiting for an agent · listening", "Agent listening", "An edit that you send goes to it."],
      idle: ["Waiting for an agent · idle", "Agent connected · idle", ask],
      absent: ["Waiting · no agent connected", "No agent connected", connect],
    }[agent];
    if (waiting && isPaused) return counted("paused", "Waiting · paused", waiting, resume);
    // An agent that listens has been told of the edit already, and may have passed over it.
    if (waiting)
      return { ...counted("waiting", waits, waiting, help), prompt: agent === "absent" ? "" : prompt };
    const [last] = closed;
    if (last && Date.now() - Date.parse(last.at) < NEWS_MS) {
      const burst = closed.filter(({ at }) => Date.parse(last.at) - Date.parse(at) < BURST_MS);
      const doubtful = burst.find(isDoubtful);
      if (doubtful) return { state: "doubtful", label: outcome(doubtful) };
      return {
        state: last.status === "resolved" ? "applied" : "dismissed",
        label: outcome(last),
        isCalm: true,
      };
    }
    if (isPaused) return { state: "paused", label: "Paused", help: resume, isCalm: true };
    return { state: agent, label: rests, help, prompt: agent === "idle" ? prompt : "", isCalm: true };
  }

  /** @type {(question: Question) => HTMLFormElement} */
  function questionForm({ id, text, about: subject }) {
    const input = element("input", { placeholder: "Reply…", ariaLabel: "Your answer", required: true });
    const problem = element("p", { role: "alert" });
    const form = element("form", { name: id + text }, about(subject), element("p", {}, text), input);
    form.append(element("button", {}, "Send"), problem);
    form.onsubmit = (event) => {
      event.preventDefault();
      call("reply", { id, message: input.value }).catch((error) => {
        problem.textContent = `Not sent. ${error instanceof TypeError ? "Redline is not running." : error.message}`;
      });
    };
    return form;
  }

  /** @type {(prompt: string) => HTMLElement} */
  function copyButton(prompt) {
    const button = element("button", {}, "Copy prompt");
    button.onclick = async () => {
      try {
        await navigator.clipboard.writeText(prompt);
        button.textContent = "Copied";
      } catch {
        // A page on plain HTTP has no clipboard, so the user copies it by hand.
        button.replaceWith(element("p", {}, prompt));
      }
    };
    return button;
  }

  let newsTimer = 0;

  /** @type {(state: PageState) => void} */
  function showState(state) {
    // A form stays while its question does, and with it what has been typed.
    const forms = [...questions.querySelectorAll("form")];
    const names = state.questions.map(({ id, text }) => id + text);
    forms.filter(({ name }) => !names.includes(name)).forEach((form) => form.remove());
    const fresh = state.questions.filter((_, at) => !forms.some(({ name }) => name === names[at]));
    questions.append(...fresh.map(questionForm));
    if (forms.length && !names.length) open(false);
    show(lookOf(state), names.length ? [] : state.closed);
    const staleIn = Date.parse(state.closed[0]?.at) + NEWS_MS - Date.now();
    if (staleIn > 0) newsTimer = setTimeout(showState, staleIn + 1, state);
  }

  /** @returns {Promise<void>} */
  async function showTrouble() {
    // A refusal has no CORS headers, so only an opaque request tells it from silence.
    const isRunning = await request("health", undefined, { mode: "no-cors" }).then(Boolean, () => false);
    const allow = `If it stays so, run \`redline doctor\`. This origin may need \`redline allow ${location.origin}\`.`;
    const start = "Open Redline, or run `redline serve`. This page connects by itself.";
    const words = isRunning ? "Redline refuses this page" : "Redline not running";
    show({ state: "offline", label: words, help: isRunning ? allow : start, isCalm: true }, []);
  }

  /** @type {(look: Look, closed: Closed[]) => void} */
  function show({ state, label: words, help, prompt, isCalm }, closed) {
    clearTimeout(newsTimer);
    if (label.textContent !== words) {
      label.textContent = words;
      label.getAnimations().forEach((shrinking) => (shrinking.currentTime = 0));
    }
    pill.dataset.state = state;
    pill.classList.toggle("calm", Boolean(isCalm));
    const helps = help ? [element("section", {}, element("p", {}, help.replaceAll(/`(.*?)`/g, "“$1”")))] : [];
    if (prompt) helps[0].append(copyButton(prompt));
    const past = closed.map((one) =>
      element("section", {}, about(one.about), element("p", {}, outcome(one))),
    );
    notes.replaceChildren(...helps, ...past);
    notice();
  }

  /** Keeps up with the page, which may change its scheme or replace its whole document. */
  function notice() {
    main.classList.toggle("dark", isDark());
    // Beside the body, so that no framework owns it and no selector of the page counts it.
    if (label.textContent && !host.isConnected) document.documentElement.append(host);
    dodge();
    report();
  }

  /** Takes the first place that covers none of the overlay's controls, which the user can drag anywhere. */
  function dodge() {
    const controls = ["panel", "toolbar", "comment-card"].map((name) => `[data-direct-edit=${name}]`).join();
    const overlay = document.querySelector("[data-direct-edit-host]")?.shadowRoot;
    const boxes = [...(overlay?.querySelectorAll(controls) ?? [])].map((part) =>
      part.getBoundingClientRect(),
    );
    // Next.js has its own badge in the corner.
    ["corner", "raised", "top"].slice(document.querySelector("nextjs-portal") ? 1 : 0).some((place) => {
      host.dataset.place = place;
      const { left, right, top, bottom } = host.getBoundingClientRect();
      return !boxes.some(
        (box) => box.left < right && box.right > left && box.top < bottom && box.bottom > top,
      );
    });
  }

  let settleTimer = 0;
  new MutationObserver(notice).observe(document.documentElement, { attributes: true, childList: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", notice);
  // A router may change the path at any time, but each edit is sent by a click or a key.
  ["pointerdown", "keydown", "popstate"].forEach((type) => addEventListener(type, notice, true));
  /** @type {{ navigation?: EventTarget }} */ (window).navigation?.addEventListener(
    "currententrychange",
    notice,
  );
  for (const type of ["resize", "pointerup", "keyup"]) {
    const noticeSoon = () => {
      clearTimeout(settleTimer);
      settleTimer = setTimeout(notice, 150);
    };
    addEventListener(type, noticeSoon, true);
  }
  addEventListener("focus", () => {
    // A duplicated tab shares its session, and may have reported since.
    reported = "";
    report();
    void listen();
  });
  document.addEventListener("visibilitychange", listen);
  void listen();
})();
