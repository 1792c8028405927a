// Key combinations, written as `Mod+Shift+C`. `Mod` is Command on a Mac and Control elsewhere.

export const IS_MAC = navigator.platform.startsWith("Mac");

const NAMES: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  ...(IS_MAC
    ? { Mod: "⌘", Super: "⌘", Control: "⌃", Alt: "⌥", Shift: "⇧", Enter: "↩", Delete: "⌫" }
    : { Mod: "Ctrl", Control: "Ctrl" }),
};

export function chordOf(event: KeyboardEvent): string {
  const [mod, other] = IS_MAC ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const held = [mod && "Mod", other && "Other", event.altKey && "Alt", event.shiftKey && "Shift"];
  return [...held.filter(Boolean), key].join("+");
}

// WebKit ends a composition before its last keydown, which only this code then marks.
const IME_KEY_CODE = 229;

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

export function isTextField(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

/** As the system's own menus would print it. */
export function spell(chord: string): string {
  const keys = chord.split("+").map((key) => NAMES[key] ?? key);
  return keys.join(IS_MAC ? "" : "+");
}
