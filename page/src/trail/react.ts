// Follows React's owners to the places that the marks have noted. React's own stacks have the lines of compiled
// code, and keep the old ones after a hot update.

import { currentFibers, type Fiber, fiberOf } from "../preview/react";
import type { Use } from "./use";

interface ReactElement {
  type?: unknown;
  props?: Props;
}

type Props = Record<string, unknown>;

interface Owner {
  /** Only a server's component has no tag. */
  tag?: number;
  name?: string;
  owner?: Owner | null;
  _debugOwner?: Owner | null;
  _debugStack?: { stack?: string } | null;
}

/** How far above a copy its original is sought. */
const MAX_WRAPPERS = 12;
const MAX_SERVER_COMPONENTS = 8;

export class ReactUses {
  readonly #current: Set<Fiber>;
  readonly #places = new Map<Fiber, string | undefined>();

  /** It holds for the root that has `element`, until that changes. */
  constructor(element: Element) {
    this.#current = new Set(currentFibers(element));
  }

  of(element: Element): Use[] {
    const uses: Use[] = [];
    for (const owner of ownersOf(element)) {
      if (owner.tag === undefined) break;
      const fiber = owner as Fiber;
      const instance = this.#current.has(fiber) ? fiber : (fiber.alternate ?? fiber);
      if (!this.#places.has(instance)) this.#places.set(instance, placeOf(instance));
      const place = this.#places.get(instance);
      // `memo` passes its props on as they are.
      if (place && place !== uses.at(-1)?.place) uses.push({ place, instance });
    }
    return uses;
  }

  serverComponents(element: Element): string[] {
    const onServer = [...ownersOf(element)].filter(({ tag }) => tag === undefined);
    return onServer.flatMap(({ name }) => name ?? []).slice(0, MAX_SERVER_COMPONENTS);
  }
}

/** Where a server's component has used the one that made `element`. Its place is one in compiled code. */
export function serverUse(element: Element): Use | undefined {
  const owners = [...ownersOf(element)];
  const instance = owners[owners.findIndex(({ tag }) => tag === undefined) - 1];
  const place = instance?._debugStack?.stack?.split("\n").slice(0, 3).join();
  return place ? { place, instance } : undefined;
}

function* ownersOf(element: Element): Generator<Owner> {
  let owner: Owner | null | undefined = fiberOf(element);
  for (; owner; owner = owner._debugOwner ?? owner.owner) yield owner;
}

function placeOf(fiber: Fiber): string | undefined {
  const [places, props] = [window.__REDLINE_USES__, fiber.memoizedProps as Props | null];
  if (!places || !props || typeof props !== "object") return undefined;
  if (places.has(props)) return places.get(props);
  // A library may have copied it with more props, as for `asChild`. A wrapper then still holds the original.
  let wrapper = fiber.return;
  for (let depth = 0; wrapper && depth < MAX_WRAPPERS; depth++, wrapper = wrapper.return) {
    if (typeof wrapper.type === "string") continue;
    const held = Object.values(wrapper.memoizedProps ?? {}).flat(2) as (ReactElement | null)[];
    const original = held.find((one) => one?.type === fiber.elementType && isCopy(props, one?.props));
    const place = original?.props && places.get(original.props);
    if (place) return place;
  }
  return undefined;
}

function isCopy(props: Props, original: Props | undefined): boolean {
  const isKept = ([name, value]: [string, unknown]): boolean =>
    /^(className|style|ref|on[A-Z].*)$/.test(name) || props[name] === value;
  return original !== undefined && Object.entries(original).every(isKept);
}
