/** One use of a component in the project's code. */
export interface Use {
  /** `file:line:column`. */
  place: string;
  /** The framework's record of what this use has made. A use in a loop has one for each turn. */
  instance: unknown;
}

/** `file:line:column`, or empty. */
export function markOf(element: Element): string {
  return element.getAttribute("data-direct-edit-source") ?? "";
}

export function fileOf(place: string): string {
  return place.replace(/:\d+:\d+$/, "");
}
