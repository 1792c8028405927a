import { useSyncExternalStore } from "react";

export type Store<Value> = { get: () => Value; set: (value: Value) => void; useValue: () => Value };

/** A value that code outside React sets and components follow. */
export function createStore<Value>(value: Value): Store<Value> {
  const listeners = new Set<() => void>();
  const get = (): Value => value;
  function set(next: Value): void {
    value = next;
    listeners.forEach((listener) => listener());
  }
  function listen(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }
  return { get, set, useValue: () => useSyncExternalStore(listen, get) };
}
