// Gives a frame the colour scheme of the edit, where the browser does not take it from the frame's element.

import { DARK } from "../current-page";

const SCHEME = /\(\s*prefers-color-scheme\s*:\s*(dark|light)\s*\)/g;

export function withScheme(query: string, prefersDark: boolean): string {
  return query.replace(SCHEME, (_, scheme) =>
    (scheme === "dark") === prefersDark ? "(min-width: 0px)" : "(max-width: 0px)",
  );
}

export function forceSchemeInScripts(frame: Window, prefersDark: boolean): void {
  if (matchMedia(DARK).matches === prefersDark) return;
  const match = frame.matchMedia.bind(frame);
  frame.matchMedia = (query) => match(withScheme(query, prefersDark));
}

export function forceSchemeInStyles(page: Document, prefersDark: boolean): void {
  if (matchMedia(DARK).matches === prefersDark) return;
  for (const media of mediaLists(page)) {
    const forced = withScheme(media.mediaText, prefersDark);
    if (forced !== media.mediaText) media.mediaText = forced;
  }
  // This decides `light-dark()`.
  const root = page.documentElement;
  if (page.defaultView?.getComputedStyle(root).colorScheme.includes(" "))
    root.style.colorScheme = prefersDark ? "dark" : "light";
}

/** The conditions of the page's stylesheets and of their rules. */
export function mediaLists(page: Document): MediaList[] {
  const lists: MediaList[] = [];
  const visit = (holder: {
    media?: MediaList;
    cssRules?: CSSRuleList;
    styleSheet?: CSSStyleSheet | null;
  }): void => {
    if (holder.media?.length) lists.push(holder.media);
    try {
      for (const rule of (holder.styleSheet ?? holder).cssRules ?? []) visit(rule as CSSMediaRule);
    } catch {
      // A stylesheet from another origin cannot be read.
    }
  };
  for (const sheet of [...page.styleSheets, ...page.adoptedStyleSheets]) visit(sheet);
  return lists;
}
