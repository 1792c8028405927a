// A page may have no storage. What it cannot keep then lasts only until it is loaded again.

type Area = "localStorage" | "sessionStorage";

export function recall(area: Area, key: string): string | null {
  try {
    return window[area].getItem("redline-" + key);
  } catch {
    return null;
  }
}

/** An empty value removes it. */
export function keep(area: Area, key: string, value: string): void {
  try {
    if (value) window[area].setItem("redline-" + key, value);
    else window[area].removeItem("redline-" + key);
  } catch {
    // See above.
  }
}
