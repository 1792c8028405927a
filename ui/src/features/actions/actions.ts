// What the user can do from anywhere in the window, and what the window says about it afterwards.

import type { Verb } from "../../api/app-types";
import { api, sentence } from "../../api/commands";
import { refresh } from "../../api/live";
import { createStore } from "../../api/store";
import type { AnnotationId } from "../../api/types";
import { count } from "../../components/words";
import type { Handlers } from "../keys/useIntents";

const CONFIRMATION_MS = 2_500;
const UNDO_MS = 30_000;

type Feedback = {
  confirmation?: string;
  problem?: string;
  /** The newest last. */
  dismissals: AnnotationId[][];
};

const feedback = createStore<Feedback>({ dismissals: [] });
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

export function confirm(confirmation: string): void {
  showFor(CONFIRMATION_MS, "confirmation", confirmation, undefined);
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

export function dismiss(ids: AnnotationId[]): Promise<boolean> {
  const remember = (changed: AnnotationId[]): void => {
    if (changed.length > 0) showFor(UNDO_MS, "dismissals", [...feedback.get().dismissals, changed], []);
  };
  return attempt(api.apply({ verb: "dismiss", ids }).then(remember));
}

export async function undo(): Promise<void> {
  const { dismissals } = feedback.get();
  const ids = dismissals.at(-1);
  if (!ids) return;
  showFor(UNDO_MS, "dismissals", dismissals.slice(0, -1), []);
  if (!(await attempt(api.undoDismissal({ ids }), "Restored"))) update({ dismissals });
}

export function copyMarkdown(ids: AnnotationId[]): Promise<boolean> {
  const what = ids.length === 1 ? "as Markdown" : count(ids.length, "annotation");
  return attempt(api.copyMarkdown({ ids }), `Copied ${what}`);
}

export function actionsOn(
  id: AnnotationId,
): Required<Pick<Handlers, "resolve" | "reopen" | "edit" | "copy">> {
  const apply = (verb: Verb, confirmation: string): void =>
    void attempt(api.apply({ verb, ids: [id] }).then(([changed]) => changed && confirm(confirmation)));
  return {
    resolve: () => apply("resolve", "Resolved"),
    reopen: () => apply("reopen", "Reopened"),
    edit: () => void attempt(api.openInEditor({ id })),
    copy: () => void copyMarkdown([id]),
  };
}
