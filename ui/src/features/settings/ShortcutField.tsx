import { X } from "lucide-react";
import { useState, type KeyboardEvent, type ReactNode } from "react";
import { api } from "../../api/commands";
import { attempt } from "../actions/actions";
import { spell } from "../keys/chord";

function save(shortcut: string): void {
  void attempt(api.setShortcut({ shortcut }));
}

export function ShortcutField({ shortcut }: { shortcut: string }): ReactNode {
  const [isRecording, setRecording] = useState(false);

  function record(event: KeyboardEvent): void {
    if (!isRecording || event.key === "Tab") return;
    event.preventDefault();
    if (event.key === "Escape") return setRecording(false);
    const held = { Control: event.ctrlKey, Alt: event.altKey, Shift: event.shiftKey, Super: event.metaKey };
    const isModifier = /^(Control|Alt|Shift|Meta|OS)/.test(event.code);
    // With Shift alone, or nothing, it would swallow a key in every other app.
    if (isModifier || !(held.Control || held.Alt || held.Super)) return;
    const modifiers = Object.entries(held).flatMap(([name, isHeld]) => (isHeld ? [name] : []));
    setRecording(false);
    save([...modifiers, event.code.replace(/^(Key|Digit)/, "")].join("+"));
  }

  const label = isRecording ? "Press keys…" : shortcut ? spell(shortcut) : "None";
  return (
    <>
      {shortcut && (
        <button className="plain-button" aria-label="Remove shortcut" onClick={() => save("")}>
          <X size={13} />
        </button>
      )}
      <button
        className={isRecording ? "button primary" : "button"}
        aria-label={`Record shortcut: ${label}`}
        onClick={(event) => {
          // Safari does not focus a button on a click.
          event.currentTarget.focus();
          setRecording(true);
        }}
        onBlur={() => setRecording(false)}
        onKeyDown={record}
      >
        {label}
      </button>
    </>
  );
}
