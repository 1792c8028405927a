// Rust owns the data. The page holds answers only while it shows them, and asks again on each change.

import { QueryClient, useSuspenseQuery } from "@tanstack/react-query";
import type { Signal } from "./app-types";
import { sentence, subscribe } from "./commands";
import { createStore } from "./store";

export const queries = new QueryClient({
  defaultOptions: { queries: { networkMode: "always", retry: false, staleTime: Infinity, gcTime: 0 } },
});

type Loaded<Data> = { data?: Data; problem?: string };

/** Suspends until the first answer, so that a transition shows the next screen whole or not yet. */
export function useLoaded<Data>(queryKey: string[], load: (earlier?: Data) => Promise<Data>): Loaded<Data> {
  const queryFn = (): Promise<Loaded<Data>> =>
    load(queries.getQueryData<Loaded<Data>>(queryKey)?.data).then(
      (data) => ({ data }),
      (failure: unknown) => ({ problem: sentence(failure) }),
    );
  return useSuspenseQuery({ queryKey, queryFn }).data;
}

let running: Promise<void> = Promise.resolve();
let waiting: Promise<void> | undefined;

/** Reads everything again. Calls that arrive meanwhile share one more round, so a burst cannot starve it. */
export function refresh(): Promise<void> {
  waiting ??= running.then(async () => {
    waiting = undefined;
    // A first read that is under way may be older than the change, and invalidating would only join it.
    const underWay = queries.getQueryCache().findAll({ fetchStatus: "fetching" });
    await Promise.allSettled(underWay.map((query) => query.promise));
    await queries.invalidateQueries();
  });
  return (running = waiting);
}

/** The one query that a tool call changes, as does the passing of time. */
export const CALLS_QUERY = "calls";

function refreshCalls(): void {
  // A steady stream of calls would otherwise cancel every read before it ends.
  void queries.invalidateQueries({ queryKey: [CALLS_QUERY] }, { cancelRefetch: false });
}

/** One showing of the window. */
export type Visit = Extract<Signal, { type: "shown" }> & { number: number };

const CLOCK_TICK_MS = 30_000;
const visit = createStore<Visit | undefined>(undefined);
const now = createStore(Date.now());
let clock: number | undefined;

function tick(): void {
  now.set(Date.now());
  refreshCalls();
}

const listeners = new Set<(signal: Signal) => void>();

/** Returns a function that stops it. */
export function onSignal(listener: (signal: Signal) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function goLive(): Promise<void> {
  return subscribe((signal) => {
    listeners.forEach((listener) => listener(signal));
    if (signal.type === "dropped") return;
    if (signal.type === "called") return refreshCalls();
    if (signal.type !== "changed") clearInterval(clock);
    if (signal.type === "shown") {
      visit.set({ ...signal, number: (visit.get()?.number ?? 0) + 1 });
      clock = window.setInterval(tick, CLOCK_TICK_MS);
      tick();
    }
    if (signal.type !== "hidden") void refresh();
  });
}

export const useVisit = visit.useValue;

/** It stands still while the window is hidden. */
export const useNow = now.useValue;
