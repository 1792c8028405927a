// Counts the elements that have what an edit asks for. Two counts show how many others a change has reached.

import { hash } from "../hash";
import { isVisible, type Outline, squeeze } from "../pin/outline";
import type { Edit, Pin } from "../protocol";
import { fileOf, markOf } from "../trail/use";
import { displayStyle, hasStyle, wantedStyles } from "./styles";

type Census = Pin["census"];
type Test = (element: HTMLElement) => boolean;

/** These bound the time that a pin takes, and its size. */
const MAX_ELEMENTS = 5000;
const MAX_PROPERTIES = 8;
const KINDS = 512;
const INHERITED = /^(color$|font|line-height|letter-spacing|text-(align|transform))/;

export function takeCensus(edit: Edit, target: HTMLElement, outline: Outline): Census {
  return countByTest(testsFor(edit, target, outline), target, outline);
}

function countByTest(tests: [string, Test][], target: HTMLElement, outline: Outline): Census {
  if (tests.length === 0) return {};
  // A wrapper that holds nothing else is part of the element.
  const isPart = (element: HTMLElement): boolean =>
    target.contains(element) || (element.contains(target) && outline.text(element) === outline.text(target));
  const counted = outline.elements
    .slice(0, MAX_ELEMENTS)
    .filter((element) => !isPart(element) && isVisible(element));
  const kinds = counted.map(kindOf);
  const countByKind = (test: Test): Census[string] => {
    const counts: Census[string] = {};
    for (const [at, element] of counted.entries()) {
      const count = (counts[kinds[at] ?? 0] ??= [0, 0]);
      count[test(element) ? 0 : 1] += 1;
    }
    return counts;
  };
  return Object.fromEntries(tests.map(([property, test]) => [property, countByKind(test)]));
}

/** `others` have edits of their own. */
export function countAlsoChanged(
  edit: Edit,
  before: Census,
  target: HTMLElement,
  outline: Outline,
  others: HTMLElement[],
): number {
  const tests = testsFor(edit, target, outline);
  const now = countByTest(tests, target, outline);
  let most = 0;
  for (const [property, test] of tests) {
    let changed = 0;
    for (const [kind, [had, lacked]] of Object.entries(before[property] ?? {})) {
      const [has, lacks] = now[property]?.[kind] ?? [0, 0];
      // Elements that have only come or gone move one of the two counts.
      changed += Math.max(0, Math.min(has - had, lacked - lacks));
    }
    most = Math.max(most, changed - others.filter((other) => other !== target && test(other)).length);
  }
  return most;
}

/** Counts the elements that looked as `target` did before the edit, and still do. */
export function countAlikeUnchanged(
  edit: Edit,
  pin: Pin,
  target: HTMLElement,
  outline: Outline,
  others: HTMLElement[],
): number {
  const [classes, mark] = [pin.target.classes.join(" "), markOf(target)];
  const isAlike: Test = (element) =>
    (mark !== "" && markOf(element) === mark) ||
    ([...element.classList].join(" ") === classes &&
      (classes !== "" || element.parentElement === target.parentElement));
  const wanted = wantedStyles(target, edit.styles);
  const isAsBefore: Test = (element) => {
    if (wanted.length === 0)
      return edit.text !== null && outline.text(element) === squeeze(edit.text.originalText);
    const hasOldValues = wanted.every(
      ({ property }) => displayStyle(element, property) === pin.before[property],
    );
    return hasOldValues && !wanted.every((style) => hasStyle(element, style));
  };
  const candidates = outline.elements
    .slice(0, MAX_ELEMENTS)
    .filter(
      (element) => element.localName === target.localName && element !== target && !others.includes(element),
    );
  return candidates.filter((element) => isAlike(element) && isVisible(element) && isAsBefore(element)).length;
}

function testsFor(edit: Edit, target: HTMLElement, outline: Outline): [string, Test][] {
  const tests = wantedStyles(target, edit.styles)
    .slice(0, MAX_PROPERTIES)
    .map((style): [string, Test] => {
      const has: Test = (element) => hasStyle(element, style);
      if (INHERITED.test(style.property)) return [style.property, topmost(has)];
      // A box that only fills or wraps a changed one has its size too, so only the target's kind counts.
      const isSize = ["width", "height"].includes(style.property);
      return [
        style.property,
        isSize ? topmost((element) => kindOf(element) === kindOf(target) && has(element)) : has,
      ];
    });
  const text = edit.text && squeeze(edit.text.newText);
  if (text) tests.push(["text", topmost((element) => outline.text(element) === text)]);
  return tests;
}

/** What an element takes from its parent is not counted again. */
function topmost(test: Test): Test {
  return (element) => test(element) && !(element.parentElement && test(element.parentElement));
}

/** It holds nothing that a change of style alters, such as classes or line numbers. */
function kindOf(element: Element): number {
  return hash(`${element.localName} ${fileOf(markOf(element))}`) % KINDS;
}
