// Replies that are not sent yet. A click outside closes the window, and must not cost what was typed.

import { api } from "../../api/commands";
import { createStore } from "../../api/store";
import type { AnnotationId, PictureData } from "../../api/types";

export type Draft = { message: string; attachments: PictureData[] };
type Drafts = Record<AnnotationId, Draft>;

const EMPTY: Draft = { message: "", attachments: [] };
const drafts = createStore<Drafts>({});

export function useDraft(id: AnnotationId): Draft {
  return drafts.useValue()[id] ?? EMPTY;
}

export function isEmpty({ message, attachments }: Draft): boolean {
  return !message.trim() && attachments.length === 0;
}

export function changeDraft(id: AnnotationId, change: (draft: Draft) => Partial<Draft>): void {
  const { [id]: draft = EMPTY, ...others } = drafts.get();
  const changed = { ...draft, ...change(draft) };
  drafts.set(changed.message || changed.attachments.length > 0 ? { ...others, [id]: changed } : others);
}

/** The app holds them while this page may be freed. */
export function keepDrafts(): void {
  void api.keepDrafts({ drafts: drafts.get() });
}

export async function loadDrafts(): Promise<void> {
  drafts.set(((await api.drafts()) as Drafts | null) ?? {});
}
