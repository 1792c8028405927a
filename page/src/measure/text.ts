import type { Reading, TextChange } from "../protocol";

const SHOWN_CHARS = 200;

/** As it reads on the page. */
export function plainText(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** `texts` are the ways to read the element's text, such as with and without `text-transform`. */
export function readText({ newText }: TextChange, texts: string[]): Reading {
  const [asked, shown] = [plainText(newText), texts.map(plainText)];
  const isMet = shown.includes(asked);
  const now = isMet ? asked : (shown[0] ?? "");
  return { property: "text", asked: asked.slice(0, SHOWN_CHARS), now: now.slice(0, SHOWN_CHARS), isMet };
}
