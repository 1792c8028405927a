// Keeps the app in a frame from reaching the user: their focus, ears, console, history and storage.

type FrameWindow = Window & typeof globalThis;

/** A login that the frame renews must reach the real storage, or the user's page is left with a spent one. */
const LOGIN_KEY = /auth|token|session|jwt|oidc|msal|clerk|cognito|credential/i;

export function silence(frame: FrameWindow, preferences: Record<string, string>): void {
  const nothing = (): void => {};
  // Neither `inert` nor being invisible stops a frame from taking focus.
  for (const owner of [frame, frame.HTMLElement.prototype, frame.SVGElement.prototype]) owner.focus = nothing;
  frame.HTMLInputElement.prototype.select = nothing;
  frame.HTMLTextAreaElement.prototype.select = nothing;
  frame.Element.prototype.scrollIntoView = nothing;
  frame.HTMLDialogElement.prototype.show = frame.HTMLDialogElement.prototype.showModal = function (
    this: HTMLDialogElement,
  ) {
    this.open = true;
  };

  const { play } = frame.HTMLMediaElement.prototype;
  frame.HTMLMediaElement.prototype.play = function (this: HTMLMediaElement) {
    this.muted = true;
    return play.call(this);
  };
  if (frame.AudioScheduledSourceNode) {
    frame.AudioScheduledSourceNode.prototype.start = nothing;
    frame.AudioScheduledSourceNode.prototype.stop = nothing;
    frame.AudioBufferSourceNode.prototype.start = nothing;
  }
  if (frame.speechSynthesis) frame.speechSynthesis.speak = nothing;

  for (const level of ["debug", "log", "info", "warn"] as const) frame.console[level] = nothing;
  frame.History.prototype.pushState = frame.History.prototype.replaceState;
  for (const step of ["back", "forward", "go"] as const) frame.History.prototype[step] = nothing;
  frame.BroadcastChannel.prototype.postMessage = nothing;
  keepWritesApart(frame, preferences);
}

function keepWritesApart(frame: FrameWindow, preferences: Record<string, string>): void {
  const storage = frame.Storage.prototype;
  const { getItem, setItem } = storage;
  const changes = new Map<Storage, Map<string, string | null>>();
  const changesOf = (area: Storage): Map<string, string | null> => {
    const known =
      changes.get(area) ?? new Map(area === frame.localStorage ? Object.entries(preferences) : []);
    changes.set(area, known);
    return known;
  };
  storage.getItem = function (this: Storage, key) {
    const changed = changesOf(this).get(key);
    return changed === undefined ? getItem.call(this, key) : changed;
  };
  storage.setItem = function (this: Storage, key, value) {
    if (LOGIN_KEY.test(key)) setItem.call(this, key, value);
    changesOf(this).set(key, String(value));
  };
  storage.removeItem = function (this: Storage, key) {
    changesOf(this).set(key, null);
  };
  storage.clear = function (this: Storage) {
    for (const key of [...Object.keys(this), ...changesOf(this).keys()]) changesOf(this).set(key, null);
  };
}
