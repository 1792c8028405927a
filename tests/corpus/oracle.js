// Says what a page shows of an ask. A change is right if a fresh load shows what the overlay's preview did.

import { isDeepStrictEqual } from "node:util";

/** Loads `tab` anew, takes the case's steps, and observes it. */
export async function observeFresh(tab, testCase) {
  await tab.load();
  if (!(await tab.isBroken())) await tab.click(testCase.clicks);
  return observe(tab, testCase);
}

export async function observe(tab, { element, ask, untouched }) {
  await tab.page.evaluate(animationsEnd);
  const properties = Object.keys(ask.styles ?? {});
  const read = (selector) => tab.find(selector).evaluateAll(readElements, properties);
  const elements = await read(element);
  const seen = { broken: await tab.isBroken(), count: elements.length };
  if (ask.styles) seen.styles = elements[0]?.styles;
  if (ask.text) seen.text = elements[0]?.text;
  if (ask.move) seen.order = await tab.find(ask.move.before ?? ask.move.after).evaluateAll(readOrder);
  if (untouched) seen.untouched = await read(untouched);
  return seen;
}

/** One line for each way in which `seen` is not what was `wanted`. */
export function differences(wanted, seen) {
  return Object.keys(wanted)
    .filter((key) => !isDeepStrictEqual(wanted[key], seen[key]))
    .map((key) => `${key}: wanted ${JSON.stringify(wanted[key])}, saw ${JSON.stringify(seen[key])}`);
}

// The rest runs in the page.

async function animationsEnd() {
  const ending = document
    .getAnimations()
    .filter(({ effect }) => effect.getComputedTiming().endTime < Infinity);
  await Promise.allSettled(ending.map(({ finished }) => finished));
}

function readElements(elements, properties) {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const painted = (colour) => {
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    return `rgba(${canvas.getImageData(0, 0, 1, 1).data.join(" ")})`;
  };
  // Any radius from 9999px up draws the same pill.
  const rounded = (length) => `${Math.min(9999, Number(parseFloat(length).toFixed(1)))}px`;
  // Tailwind puts empty layers before its shadows.
  const emptyShadow = "rgba(0 0 0 0) 0px 0px 0px 0px, ";
  const plain = (value) =>
    value
      .replace(/\b(rgba?|color|oklch|oklab|lch|lab)\([^)]*\)/g, painted)
      .replace(/[\d.]+(e\+\d+)?px/g, rounded)
      .replaceAll(emptyShadow, "");

  return elements.map((element) => {
    const style = getComputedStyle(element);
    return {
      text: element.innerText.replace(/\s+/g, " ").trim(),
      styles: Object.fromEntries(properties.map((name) => [name, plain(style.getPropertyValue(name))])),
    };
  });
}

/** The texts of an anchor and its siblings in reading order, which CSS can make differ from the document's. */
function readOrder(anchors) {
  const byPlace = (one, other) => {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    const shareRow = a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return shareRow ? a.left - b.left : a.top - b.top;
  };
  return anchors
    .flatMap((anchor) => [...anchor.parentElement.children])
    .filter((sibling) => sibling.checkVisibility())
    .sort(byPlace)
    .map((sibling) => sibling.innerText.replace(/\s+/g, " ").trim());
}
