// Keeps a page's stylesheets as they are now. A file that is loaded again may have the agent's change by then.

import { withFiniteLengths } from "../measure/values";

const RELATIVE_URL = /url\("(?!data:|#)([^"]+)"\)/g;

export interface SheetCopy {
  element: HTMLStyleElement;
  /** Turning them into text is slow, and waits until the still is drawn. */
  rules: CSSRule[];
  baseUrl: string;
}

/** Adds an element to `parent` for each sheet of `root`. Returns those that `fillSheet` has yet to fill. */
export function copySheets(root: Document | ShadowRoot, parent: HTMLElement | ShadowRoot): SheetCopy[] {
  const copies: SheetCopy[] = [];
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
    if (sheet.disabled) continue;
    const rules = rulesOf(sheet);
    if (!rules) {
      parent.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: sheet.href }));
      continue;
    }
    const element = document.createElement("style");
    element.media = sheet.media.mediaText;
    element.nonce = document.querySelector<HTMLElement>("style[nonce], script[nonce]")?.nonce ?? "";
    element.textContent = withFiniteLengths(sheet.ownerNode?.textContent?.trim() ?? "");
    parent.append(element);
    if (!element.textContent) copies.push({ element, rules, baseUrl: sheet.href ?? root.baseURI });
  }
  return copies;
}

export async function fillSheet(
  { element, rules, baseUrl }: SheetCopy,
  pause: () => Promise<void>,
): Promise<void> {
  let text = "";
  for (const rule of rules) {
    text += rule.cssText.replace(RELATIVE_URL, (_, url: string) => `url("${new URL(url, baseUrl).href}")`);
    await pause();
  }
  element.textContent = withFiniteLengths(text);
}

/** None for a sheet from another origin. */
function rulesOf(sheet: CSSStyleSheet): CSSRule[] | undefined {
  try {
    return [...sheet.cssRules];
  } catch {
    return undefined;
  }
}
