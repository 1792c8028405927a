// Reads an edit's element in one page: the user's own, or a fresh load.

import { type Found, locate, locateShown, twinsOf } from "../pin/locator";
import { isVisible, type Outline } from "../pin/outline";
import { stateOf } from "../pin/signs";
import type { Previews } from "../preview/previews";
import type { Edit, Finding, Locator, Pin, Reading } from "../protocol";
import { countAlikeUnchanged, countAlsoChanged } from "./census";
import { readPlace, readShift } from "./place";
import { readStyles } from "./styles";
import { readText } from "./text";

export interface Subject {
  edit: Edit;
  pin: Pin;
  /** Elements with edits of their own. */
  others: Locator[];
  wantsPicture: boolean;
}

/** `notShown`: the page is not as the user had it, as when a dialog is closed, so it says nothing. */
export type Sight =
  | {
      is: "measured";
      readings: Reading[];
      element?: HTMLElement;
      alsoChanged(): number;
      alikeUnchanged(): number;
    }
  | { is: "lost"; hasSurroundings: boolean }
  | { is: "notShown" }
  | { is: "ambiguous" };

export function isAllMet(seen: Sight | Finding): boolean {
  return seen.is === "measured" && seen.readings.every(({ isMet }) => isMet);
}

/** `previews` are those of the page, if it is the user's. The caller lifts their styles. */
export function read(subject: Subject, outline: Outline, previews?: Previews): Sight {
  const { edit, pin } = subject;
  const found: Found = locate(
    pin.target,
    outline,
    [pin.previous, pin.next].filter((one) => one !== null),
  );
  if (found === "ambiguous") return { is: "ambiguous" };
  if (found === "gone" || (pin.target.isVisible && !isVisible(found))) return readAbsence(subject, outline);
  const state = stateOf(found);
  if (!(pin.target.state.match(/\S+/g) ?? []).every((part) => state.includes(part)))
    return { is: "notShown" };

  const others = subject.others
    .flatMap((other) => locateShown(other, outline) ?? [])
    .filter((other) => other !== found);
  const readings = readStyles(found, edit.styles);
  if (edit.text) {
    const fromCode = previews?.textFromCode(found);
    readings.push(
      readText(
        edit.text,
        fromCode === undefined ? [found.textContent ?? "", found.innerText ?? ""] : [fromCode],
      ),
    );
  }
  if (edit.destination) {
    if (previews?.isMoved(found)) return { is: "notShown" };
    const { shift } = edit.destination;
    const place = shift ? readShift(found, pin, shift) : readPlace(found, pin, outline, others);
    if (!place) return { is: "ambiguous" };
    readings.push(place);
  }
  if (edit.deleted) readings.push({ property: "presence", asked: "deleted", now: "shown", isMet: false });
  if (edit.restored) readings.push({ property: "presence", asked: "shown", now: "shown", isMet: true });
  const alsoChanged = (): number => countAlsoChanged(edit, pin.census, found, outline, others);
  const alikeUnchanged = (): number => countAlikeUnchanged(edit, pin, found, outline, others);
  return { is: "measured", readings, element: found, alsoChanged, alikeUnchanged };
}

function readAbsence({ edit, pin, others }: Subject, outline: Outline): Sight {
  const { target, parent, previous, next } = pin;
  const isOpen = target.isFromLoad || (parent?.isFromLoad === false && !!locateShown(parent, outline));
  if (!isOpen) return { is: "notShown" };
  const hasNeighbour = [previous, next].some((locator) => locateShown(locator, outline));
  const [heading] = target.context;
  // A wrapper that held nothing else may go with it.
  const hasSurroundings =
    hasNeighbour || (heading ? outline.hasContext(heading) : !!locateShown(parent, outline));
  if (!edit.deleted || !hasSurroundings) return { is: "lost", hasSurroundings };

  const alsoChanged = (): number => {
    const gone = target.ordinal[1] - 1 - twinsOf(target, outline).length;
    return Math.max(
      0,
      gone - others.filter(({ tag, texts }) => tag === target.tag && texts[0] === target.texts[0]).length,
    );
  };
  return {
    is: "measured",
    readings: [{ property: "presence", asked: "deleted", now: "deleted", isMet: true }],
    alsoChanged,
    alikeUnchanged: () => 0,
  };
}
