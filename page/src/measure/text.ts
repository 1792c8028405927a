import type { Reading, TextChange } from "../protocol";

const SHOWN_CHARS = 200;

/** As it reads on the page. */
export function plainText(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** What a person would call it. Of a card or a section, that is its first line. */
export function labelOf(element: Element): string | null {
  const field = element as HTMLInputElement;
  const lines = (field.labels?.[0] ?? field).innerText?.split("\n").map(plainText) ?? [];
  // An initial or an icon's letter may stand before the name.
  const line = lines.find((words) => words.length > 2) ?? lines.find(Boolean);
  const name = line ?? element.closest("button, a")?.ariaLabel ?? element.querySelector("img")?.alt;
  return name?.slice(0, SHOWN_CHARS) || null;
}

/** `texts` are the ways to read the element's text, such as with and without `text-transform`. */
export function readText({ newText }: TextChange, texts: string[]): Reading {
  const [asked, shown] = [plainText(newText), texts.map(plainText)];
  const isMet = shown.includes(asked);
  const now = isMet ? asked : (shown[0] ?? "");
  return { property: "text", asked: asked.slice(0, SHOWN_CHARS), now: now.slice(0, SHOWN_CHARS), isMet };
}
