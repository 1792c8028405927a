import { chordOf, spell } from "./chord";

export type Binding = {
  chords: string[];
  /** Shown in Settings. */
  label?: string;
  /** A text field has its own use for these keys. */
  yieldsToText?: true;
  /** Holding the key repeats it. */
  repeats?: true;
  /** It is harmless before the user has seen anything, so it waits for a view that is still loading. */
  waitsForView?: true;
};

const BINDINGS = {
  next: { chords: ["ArrowDown"], repeats: true },
  previous: { chords: ["ArrowUp"], repeats: true },
  nextPage: { chords: ["PageDown"], repeats: true },
  previousPage: { chords: ["PageUp"], repeats: true },
  first: { chords: ["Mod+ArrowUp", "Home"], yieldsToText: true },
  last: { chords: ["Mod+ArrowDown", "End"], yieldsToText: true },
  open: { chords: ["Enter"], label: "Show details" },
  previousDetails: { chords: ["Alt+ArrowUp"], label: "Previous" },
  nextDetails: { chords: ["Alt+ArrowDown"], label: "Next" },
  back: { chords: ["Escape"], waitsForView: true },
  dismiss: { chords: ["Delete", "Backspace", "Mod+Backspace"], label: "Dismiss", yieldsToText: true },
  undo: { chords: ["Mod+Z"], label: "Undo", yieldsToText: true },
  resolve: { chords: ["Mod+Enter"], label: "Resolve" },
  reopen: { chords: ["Mod+R"], label: "Reopen" },
  markSeen: { chords: ["Mod+S"], label: "Mark seen" },
  edit: { chords: ["Mod+O"], label: "Open in editor" },
  copy: { chords: ["Mod+C"], label: "Copy Markdown", yieldsToText: true },
  copyConfig: { chords: ["Mod+Shift+C"], label: "Copy config" },
  search: { chords: ["Mod+F"], label: "Search", waitsForView: true },
  showOpen: { chords: ["Mod+1"], waitsForView: true },
  showResolved: { chords: ["Mod+2"], waitsForView: true },
  showDismissed: { chords: ["Mod+3"], waitsForView: true },
  activity: { chords: ["Mod+4"], waitsForView: true },
  settings: { chords: ["Mod+,"], waitsForView: true },
  quit: { chords: ["Mod+Q"], waitsForView: true },
} satisfies Record<string, Binding>;

export type Intent = keyof typeof BINDINGS;
export const INTENTS = Object.entries(BINDINGS) as [Intent, Binding][];

export function hint(intent: Intent): string {
  return spell(BINDINGS[intent].chords[0] ?? "");
}

export function intentOf(event: KeyboardEvent): [Intent, Binding] | undefined {
  const chord = chordOf(event);
  return INTENTS.find(([, { chords }]) => chords.includes(chord));
}
