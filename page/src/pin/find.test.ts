// @vitest-environment jsdom

import { expect, test } from "vitest";
import { findDestination, findElement } from "./find";
import { Outline } from "./outline";

function find(html, edit) {
  document.body.innerHTML = html;
  return findElement({ tag: "p", textPreview: "Tea", text: null, ...edit }, new Outline(document))?.title;
}

test("a selector still finds an element whose classes have changed", () => {
  const html = "<div class=b><p>Tea</p><p class=px-8 title=it>Tea</p></div>";
  expect(find(html, { selector: "div.md\\:flex > p.px-5.py-2\\.5:nth-of-type(2)" })).toBe("it");
});

test("another element at that place is not taken", () => {
  expect(find("<p>Cake</p>", { selector: "p" })).toBeUndefined();
});

test("a text finds it where the selector is not valid", () => {
  expect(
    find("<p>Cake</p><p title=it>Tea for two</p>", { selector: "p[", textPreview: "Tea for t..." }),
  ).toBe("it");
});

test.each(["abc", "bac"])("a move's neighbours are found in the order %s", (order) => {
  document.body.innerHTML = `<ul id=list>${[...order].map((name) => `<li title=${name}></li>`).join("")}</ul>`;
  const destination = {
    parent: "#list",
    previous: "#list > li:nth-of-type(1)",
    next: "#list > li:nth-of-type(3)",
  };
  const { previous, next } = findDestination(
    destination,
    document.querySelector("[title=a]"),
    new Outline(document),
  );
  expect([previous.title, next.title]).toEqual(["b", "c"]);
});
