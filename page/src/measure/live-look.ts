// Reads an edit in the user's own page, which alone has their state, such as an open dialog.

import { laterStill } from "../capture/subjects";
import { DARK } from "../current-page";
import type { PageHistory } from "../globals";
import { Outline } from "../pin/outline";
import { isCurrentAddress, themeOf } from "../pin/scene";
import type { Previews } from "../preview/previews";
import type { Scene } from "../protocol";
import { errorKey, isFailure, shownErrors } from "./errors";
import { type Look, lookOf } from "./look";
import { read, type Subject } from "./reading";

/** `isSameLayout` says that the window's other size makes no difference to the page's styles. */
export function canLookLive({ edit, pin }: Subject, isSameLayout: boolean): boolean {
  const { width, height } = pin.scene.page.viewport;
  const isSameSize = isSameLayout || (width === innerWidth && height === innerHeight);
  const needsLayout = edit.styles.length > 0 || edit.destination !== null;
  return isCurrentAddress(pin.scene) && (!needsLayout || (isSameSize && hasTheme(pin.scene)));
}

export function lookLive(subject: Subject, previews: Previews, history: PageHistory, savedAt: number): Look {
  const isNew = (text: string): boolean => !subject.pin.errors.includes(errorKey(text));
  const shown = shownErrors(document).filter(isNew);
  // An earlier one may come from a state of the code that the agent has since mended.
  const logged = history.errors.filter(({ text, at }) => at >= savedAt && isNew(text));
  const isThrown = logged.some(isFailure);
  const outline = new Outline(document);
  return previews.withoutStyles(() => {
    const sight = read(subject, outline, previews);
    const hasFailed = shown.length > 0 || (isThrown && !(sight.is === "measured" && sight.element));
    const errors = [...shown, ...logged.map(({ text }) => text)];
    const look = lookOf(sight, outline, { errors, failure: hasFailed ? "run" : undefined });
    return { ...look, still: laterStill(subject, sight, outline, previews) };
  });
}

function hasTheme({ prefersDark, rootAttributes }: Scene): boolean {
  const theme = themeOf(document.documentElement);
  const names = Object.keys({ ...theme, ...rootAttributes });
  return (
    matchMedia(DARK).matches === prefersDark && names.every((name) => theme[name] === rootAttributes[name])
  );
}
