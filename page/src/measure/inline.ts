/**
 * Runs `read` while it may change the inline styles of `elements`, and puts all back before the browser paints.
 * Transitions are off meanwhile, since a running one gives the value that it started from.
 */
export function withTrialStyles<Result>(elements: HTMLElement[], read: () => Result): Result {
  const saved = elements.map((element) => ({
    element,
    had: element.hasAttribute("style"),
    css: element.style.cssText,
  }));
  const scrolled = scrolledAncestors(elements);
  const stopTransitions = (element: HTMLElement): void =>
    element.style.setProperty("transition", "none", "important");
  elements.forEach(stopTransitions);
  try {
    return read();
  } finally {
    for (const { element, css } of saved) {
      element.style.cssText = css;
      stopTransitions(element);
    }
    // The browser must see the old values before transitions are on again.
    elements[0]?.getBoundingClientRect();
    for (const { element, had, css } of saved) {
      element.style.cssText = css;
      // Reading it first makes Chromium write the attribute, which it would otherwise bring back.
      if (!had && element.getAttribute("style") === "") element.removeAttribute("style");
    }
    // A box that was shorter for an instant has lost some of its scrolling.
    for (const { element, left, top } of scrolled) {
      if (element.scrollLeft !== left || element.scrollTop !== top)
        element.scrollTo({ left, top, behavior: "instant" });
    }
  }
}

function scrolledAncestors(elements: Element[]): { element: Element; left: number; top: number }[] {
  const ancestors = new Set<Element>();
  for (const element of elements) {
    for (let node: Element | null = element; node; node = node.parentElement) ancestors.add(node);
  }
  const all = [...ancestors].map((element) => ({
    element,
    left: element.scrollLeft,
    top: element.scrollTop,
  }));
  return all.filter(({ left, top }) => left !== 0 || top !== 0);
}
