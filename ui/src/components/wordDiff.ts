import { diffArrays } from "diff";

/** Texts that differ by more are marked whole, which is quicker and reads better. */
const MAX_EDITS = 300;
/** It knows the words of every script, and keeps letters with their marks. */
const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });

export type Piece = { text: string; isChanged: boolean };

/** Each text in pieces, with the words that the other lacks marked. */
export function wordDiff(before: string, after: string): [Piece[], Piece[]] {
  const split = (text: string): string[] => [...WORDS.segment(text)].map(({ segment }) => segment);
  const parts = diffArrays(split(before), split(after), { maxEditLength: MAX_EDITS });
  if (!parts) return [[{ text: before, isChanged: true }], [{ text: after, isChanged: true }]];
  const side = (own: "added" | "removed", other: "added" | "removed"): Piece[] =>
    parts.filter((part) => !part[other]).map((part) => ({ text: part.value.join(""), isChanged: part[own] }));
  return [side("removed", "added"), side("added", "removed")];
}
