// What the user can do from anywhere in the window, and what the window says about it afterwards.

import { api, sentence } from "../../api/commands";
import { queries, refresh } from "../../api/live";
import { createStore } from "../../api/store";
import type { AnnotationId, Correction, Overview, ProjectId, Row } from "../../api/types";
import { count } from "../../components/words";

const CONFIRMATION_MS = 2_500;
const UNDO_MS = 30_000;

export const CORRECTIONS: Record<Correction, string> = {
  askAgain: "Ask again",
  onlyThisOne: "Only this one",
  allOfThem: "All of them",
  undo: "Undo edit",
};

export type Undoable = { verb: "dismiss" | "resolve" | "markSeen"; ids: AnnotationId[] };

type Feedback = {
  /** `isHeld`: it is stored, and no agent has it yet. */
  confirmation?: { words: string; isHeld?: boolean };
  problem?: string;
  /** The newest last. */
  undoables: Undoable[];
};

const feedback = createStore<Feedback>({ undoables: [] });
const timers: Partial<Record<keyof Feedback, number>> = {};

function update(change: Partial<Feedback>): void {
  feedback.set({ ...feedback.get(), ...change });
}

function showFor<Key extends keyof Feedback>(
  ms: number,
  key: Key,
  value: Feedback[Key],
  after: Feedback[Key],
): void {
  clearTimeout(timers[key]);
  timers[key] = window.setTimeout(() => update({ [key]: after }), ms);
  update({ [key]: value });
}

export const useFeedback = feedback.useValue;

export function confirm(words: string, isHeld?: boolean): void {
  showFor(CONFIRMATION_MS, "confirmation", { words, isHeld }, undefined);
}

/** With nothing, it clears the problem that is shown. */
export function complain(failure?: unknown): void {
  update({ problem: failure ? sentence(failure) : undefined });
}

/** Never rejects: a failure is shown. Resolves with whether it worked, once the window is up to date. */
export async function attempt(work: Promise<unknown>, confirmation?: string): Promise<boolean> {
  complain();
  const worked = await work.then(
    () => true,
    (failure: unknown) => (complain(failure), false),
  );
  if (worked && confirmation) confirm(confirmation);
  await refresh();
  return worked;
}

/** For what makes new work. It says whether an agent of that project gets it. */
export async function handOver(work: Promise<unknown>, projectId: ProjectId): Promise<void> {
  if (!(await attempt(work))) return;
  const projects = queries.getQueryData<Overview>(["overview"])?.projects;
  const { paused, state = "absent" } = projects?.find(({ project }) => project.id === projectId) ?? {};
  if (paused) confirm("Held until you resume", true);
  else if (state === "absent") confirm("Saved. No agent is here", true);
  else if (state === "idle") confirm("Saved. The agent is idle", true);
  else confirm("Sent to the agent");
}

export function finish(verb: Undoable["verb"], ids: AnnotationId[]): Promise<boolean> {
  const remember = (changed: AnnotationId[]): void => {
    if (changed.length > 0)
      showFor(UNDO_MS, "undoables", [...feedback.get().undoables, { verb, ids: changed }], []);
  };
  const work = verb === "markSeen" ? api.setSeen({ ids, isSeen: true }) : api.apply({ verb, ids });
  return attempt(work.then(remember));
}

export async function undo(): Promise<void> {
  const { undoables } = feedback.get();
  const last = undoables.at(-1);
  if (!last) return;
  showFor(UNDO_MS, "undoables", undoables.slice(0, -1), []);
  const { verb, ids } = last;
  const work = verb === "markSeen" ? api.setSeen({ ids, isSeen: false }) : api.undoClosing({ ids });
  if (!(await attempt(work, "Restored"))) update({ undoables });
}

export function copyMarkdown(ids: AnnotationId[]): Promise<boolean> {
  const what = ids.length === 1 ? "as Markdown" : count(ids.length, "annotation");
  return attempt(api.copyMarkdown({ ids }), `Copied ${what}`);
}

export function correct({ id, projectId }: Row, correction: Correction): void {
  void handOver(api.correct({ id, correction }), projectId);
}

export function actionsOn(
  id: AnnotationId,
): Record<"resolve" | "reopen" | "markSeen" | "edit" | "copy", () => void> {
  const reopen = (): Promise<unknown> =>
    api.apply({ verb: "reopen", ids: [id] }).then(([changed]) => changed && confirm("Reopened"));
  return {
    resolve: () => void finish("resolve", [id]),
    reopen: () => void attempt(reopen()),
    markSeen: () => void finish("markSeen", [id]),
    edit: () => void attempt(api.openInEditor({ id })),
    copy: () => void copyMarkdown([id]),
  };
}

export function isOpen({ status }: Row): boolean {
  return status === "pending" || status === "acknowledged";
}
