import { useEffectEvent, useLayoutEffect } from "react";
import { chordOf, isComposing, isTextField } from "./chord";
import { intentOf, type Intent } from "./intents";
import { waitingKey } from "./waitingKey";

/** `typed` gets each printable key that no field takes. */
export type Handlers = Partial<Record<Intent | "typed", (event: KeyboardEvent) => void>>;

/** Listens while the component is mounted. The first handler of a key takes it. */
export function useIntents(handlers: Handlers): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    if (event.defaultPrevented || isComposing(event) || target.closest("[role=menu]")) return;

    const isInText = isTextField(target);
    const [intent, binding] = intentOf(event) ?? [];
    if (!intent) {
      if (!isInText && /^(Shift\+)?\S$/u.test(chordOf(event))) handlers.typed?.(event);
      return;
    }
    const isTheTargets =
      (isInText && binding?.yieldsToText) ||
      (intent === "open" && target instanceof HTMLButtonElement) ||
      (intent === "copy" && getSelection()?.isCollapsed === false);
    if (isTheTargets || !handlers[intent]) return;
    event.preventDefault();
    if (!event.repeat || binding?.repeats) handlers[intent](event);
  });
  // Before the paint, so that a view on screen never misses a key.
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener("keydown", listener);
    const waiting = waitingKey();
    if (waiting) listener(waiting);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}
