// @vitest-environment jsdom

import { expect, test } from "vitest";
import { describe, locate } from "./locator";
import { Outline } from "./outline";

/** `title=it` marks the element, and is no sign. Returns what is found in `after`. */
function findAgain(before, after, changes) {
  document.body.innerHTML = before;
  const element = document.querySelector("[title=it]");
  const outline = new Outline(document);
  const siblings = [element.previousElementSibling, element.nextElementSibling].filter(Boolean);
  const neighbours = siblings.map((sibling) => describe(sibling, outline, undefined));
  const locator = describe(element, outline, undefined, changes);
  document.body.innerHTML = after;
  const found = locate(locator, new Outline(document), neighbours);
  return typeof found === "string" ? found : found.title || "another";
}

const card = (name, button = "<button>Buy</button>") => `<article><h2>${name}</h2>${button}</article>`;
const IT = "<button title=it>Buy</button>";
const CARDS = card("Palm") + card("Pilea", IT) + card("Zebra");

test.each([
  [
    "with other classes and a wrapper",
    "<p class=a title=it>Tea</p><p>Cake</p>",
    "<div><p class=b title=it>Tea</p></div><p>Cake</p>",
  ],
  [
    "with a text that changes by itself",
    "<p>Now</p><p title=it>10:41</p>",
    "<p>Now</p><p title=it>10:42</p>",
  ],
  ["as another tag", CARDS, card("Palm") + card("Pilea", "<a title=it>Buy</a>") + card("Zebra")],
  ["in a list that was reordered", CARDS, card("Pilea", IT) + card("Zebra") + card("Palm")],
  ["in a list that has lost an item", CARDS, card("Pilea", IT) + card("Zebra")],
  [
    "among twins with no text",
    "<p><i></i><i title=it></i><i></i></p>",
    "<p><i class=a></i><i class=a title=it></i><i class=a></i></p>",
  ],
  [
    "with an id that each load makes anew",
    "<p id=_r_1_ title=it>Tea</p><p>Tea</p>",
    "<p id=_r_2_ title=it>Tea</p><p id=_r_1_>Tea</p>",
  ],
])("an element is found %s", (_, before, after) => {
  expect(findAgain(before, after)).toBe("it");
});

test.each([
  ["its sibling", "<p>One</p><p title=it>Two</p><p>Three</p>", "<p>One</p><p>Three</p>"],
  [
    "the next item of a list of fixed length",
    "<p>One</p><p title=it>Two</p><p>Three</p>",
    "<p>One</p><p>Three</p><p>Four</p>",
  ],
  ["its twin in another card", CARDS, card("Palm") + card("Pilea", "") + card("Zebra")],
  ["the twin that moves up with its card", CARDS, card("Palm") + card("Zebra")],
])("a deleted element is not mistaken for %s", (_, before, after) => {
  expect(findAgain(before, after)).toBe("gone");
});

test("a new text that is given to another element does not make that the one", () => {
  const page = (first, second) => `<h2>Palm</h2><p>${first}</p><h2>Pilea</h2><p title=it>${second}</p>`;
  expect(findAgain(page("$14", "$16"), page("$16", "$14"), { texts: ["$16", "$14"] })).toBe("it");
});

test("a moved element that nothing tells from its neighbours is not guessed", () => {
  const page = "<p><i></i><i title=it></i><i></i></p>";
  expect(findAgain(page, page, { path: [] })).toBe("ambiguous");
});
