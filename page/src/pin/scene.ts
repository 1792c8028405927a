// What a page must be loaded with, to look as it did when the user made an edit.

import { currentPage, DARK } from "../current-page";
import { hash } from "../hash";
import type { Scene } from "../protocol";

const THEME_CLASS = /^(dark|light|theme-.*|.*-(theme|dark|light|mode))$/;
const THEME_ATTRIBUTE = /^data-.*(theme|mode|scheme)/;
const PREFERENCE = /theme|mode\b|scheme|dark|lang|locale|i18n/i;
const MAX_PREFERENCES = 10;
/** A longer value is more than a choice, and may be private. */
const PREFERENCE_CHARS = 24;
const QUERY_KEY = "redline-query-";

export function currentScene(): Scene {
  const query = location.search + location.hash;
  const preferences: Record<string, string> = {};
  try {
    if (query) sessionStorage.setItem(QUERY_KEY + hash(query), query);
    for (const key of Object.keys(localStorage)
      .filter((key) => PREFERENCE.test(key))
      .slice(0, MAX_PREFERENCES)) {
      const value = localStorage.getItem(key) ?? "";
      if (key.length <= 100 && value.length <= PREFERENCE_CHARS) preferences[key] = value;
    }
  } catch {
    // A page with no storage keeps no preferences there.
  }
  return {
    page: currentPage(),
    queryHash: hash(query),
    prefersDark: matchMedia(DARK).matches,
    rootAttributes: themeOf(document.documentElement),
    preferences,
  };
}

export function isCurrentAddress({ page, queryHash }: Scene): boolean {
  return page.path === location.pathname && queryHash === hash(location.search + location.hash);
}

/** None if it had a query that only another tab knows. */
export function addressOf(scene: Scene): string | undefined {
  if (isCurrentAddress(scene)) return location.href;
  if (!scene.page.path.startsWith("/")) return undefined;
  try {
    const query = scene.queryHash === 0 ? "" : sessionStorage.getItem(QUERY_KEY + scene.queryHash);
    return query === null ? undefined : location.origin + scene.page.path + query;
  } catch {
    return undefined;
  }
}

/** The root's attributes that choose a theme. Of `class`, only such classes. */
export function themeOf(root: Element): Record<string, string> {
  const theme = {
    class: [...root.classList]
      .filter((name) => THEME_CLASS.test(name))
      .sort()
      .join(" "),
  };
  const attributes = [...root.attributes].filter(({ name }) => THEME_ATTRIBUTE.test(name));
  return {
    ...theme,
    ...Object.fromEntries(attributes.map(({ name, value }) => [name, value.slice(0, 100)])),
  };
}

/** For an app that keeps its theme where a fresh load does not find it. */
export function applyTheme(root: Element, wanted: Record<string, string>): void {
  const now = themeOf(root);
  for (const name of new Set([...Object.keys(now), ...Object.keys(wanted)])) {
    const [had, value] = [now[name], wanted[name]];
    if (had === value) continue;
    if (name === "class") {
      root.classList.remove(...(had?.match(/\S+/g) ?? []));
      root.classList.add(...(value?.match(/\S+/g) ?? []));
    } else if (value === undefined) {
      root.removeAttribute(name);
    } else if (THEME_ATTRIBUTE.test(name)) {
      root.setAttribute(name, value);
    }
  }
}
