// When a movement dismisses a row.

/** A click may wobble this far. */
const SLOP_PX = 6;
/** A movement is sideways only if it is this much wider than tall. */
const SIDEWAYS_RATIO = 1.5;
const DISMISS_FRACTION = 0.4;
/** A jerk of the hand is fast too, so a flick must also travel. */
const FLICK_MIN_PX = 70;
const FLICK_PX_PER_MS = 0.7;
const FLICK_WINDOW_MS = 80;

export type Axis = "sideways" | "vertical";
export type Sample = { offset: number; atMs: number };

/** Undefined while the movement is too small to tell. */
export function axisOf(dx: number, dy: number): Axis | undefined {
  if (Math.hypot(dx, dy) < SLOP_PX) return undefined;
  return Math.abs(dx) > Math.abs(dy) * SIDEWAYS_RATIO ? "sideways" : "vertical";
}

export function isFarEnough(offset: number, width: number): boolean {
  return Math.abs(offset) > width * DISMISS_FRACTION;
}

/** `path` runs from the press to just before `release`. */
export function isFlick(path: Sample[], release: Sample): boolean {
  const from = path.findLast(({ atMs }) => release.atMs - atMs >= FLICK_WINDOW_MS) ?? path[0] ?? release;
  const outwardPx = (release.offset - from.offset) * Math.sign(release.offset);
  return (
    Math.abs(release.offset) >= FLICK_MIN_PX &&
    outwardPx >= FLICK_PX_PER_MS * Math.max(release.atMs - from.atMs, 1)
  );
}
