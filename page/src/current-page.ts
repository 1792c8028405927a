import type { Page } from "./protocol";

export const DARK = "(prefers-color-scheme: dark)";

export function currentPage(): Page {
  return {
    path: location.pathname,
    viewport: { width: innerWidth, height: innerHeight },
    colorScheme: isDark() ? "dark" : "light",
  };
}

/** What the page says of its own theme comes before the system's. */
export function isDark(): boolean {
  const root = document.documentElement;
  const named = ` ${root.className} ${root.dataset.theme} ${getComputedStyle(root).colorScheme} `;
  const [dark, light] = [named.includes(" dark "), named.includes(" light ")];
  return dark === light ? matchMedia(DARK).matches : dark;
}
