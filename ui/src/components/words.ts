// The joiners are left alone: emoji and several scripts need them.
const UNSEEN = /(?![\n\t\u200c]|\u200d)[\p{Cc}\p{Cf}\u2028\u2029]/gu;

/** Writes control, direction and invisible characters as escapes. */
export function reveal(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

const UNITS = [
  ["year", 365 * 86_400_000],
  ["week", 7 * 86_400_000],
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;
const RELATIVE = {
  narrow: new Intl.RelativeTimeFormat("en", { style: "narrow" }),
  long: new Intl.RelativeTimeFormat("en"),
};

export function age(time: string, now: number, style: keyof typeof RELATIVE): string {
  const elapsed = now - Date.parse(time);
  const unit = UNITS.find(([, ms]) => elapsed >= ms);
  return unit ? RELATIVE[style].format(-Math.floor(elapsed / unit[1]), unit[0]) : "now";
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${ms.toFixed(ms < 9.95 ? 1 : 0)} ms`;
  return `${(ms / 1000).toFixed(ms < 99_950 ? 1 : 0)} s`;
}
