// Which projects the user has folded away.

import { createStore } from "../../api/store";
import type { ProjectId } from "../../api/types";

const KEY = "folded";
const folded = createStore<ProjectId[]>(localStorage.getItem(KEY)?.split(" ") ?? []);

export const useFolded = folded.useValue;

export function toggleFolded(id: ProjectId): void {
  const others = folded.get().filter((other) => other !== id);
  folded.set(others.length < folded.get().length ? others : [...others, id]);
  localStorage.setItem(KEY, folded.get().join(" "));
}
