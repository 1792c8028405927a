// Reads React's own record of what the code renders, which the overlay's preview does not change.
// It is private to React, and the same from 17 to 19. Without it, each function says that it does not know.

export interface Fiber {
  tag: number;
  type: { getDerivedStateFromError?: unknown } | null;
  elementType: unknown;
  stateNode: unknown;
  memoizedProps: unknown;
  memoizedState: unknown;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
}

interface Props {
  children?: unknown;
  style?: Record<string, unknown>;
  dangerouslySetInnerHTML?: unknown;
}

const [CLASS, ROOT, PORTAL, ELEMENT, TEXT, SINGLETON] = [1, 3, 4, 5, 6, 27];

/** One of the two fibers that React keeps for a node, which may be the older one. */
export function fiberOf(node: Node): Fiber | undefined {
  return privateValue(node, "__reactFiber$") as Fiber | undefined;
}

export function reactStyle(element: Element): Record<string, unknown> | undefined {
  const props = privateValue(element, "__reactProps$") as Props | undefined;
  return props && (props.style ?? {});
}

export function reactText(element: Element): string | undefined {
  const fiber = currentFiber(element);
  return fiber && !propsOf(fiber).dangerouslySetInnerHTML ? textOf(fiber) : undefined;
}

/** Gives an element back the children that React made for it. */
export function restoreChildren(element: Element): void {
  const fiber = currentFiber(element);
  if (fiber && !propsOf(fiber).dangerouslySetInnerHTML) restore(fiber);
}

/** The parent that React has given an element, with all of its children. None if React does not render it. */
export function reactSiblings(element: Element): { parent: HTMLElement; nodes: Node[] } | undefined {
  let owner = currentFiber(element)?.return;
  while (owner && ![ROOT, PORTAL, ELEMENT, SINGLETON].includes(owner.tag)) owner = owner.return;
  if (!owner) return undefined;
  const parent =
    (owner.stateNode as { containerInfo?: HTMLElement }).containerInfo ?? (owner.stateNode as HTMLElement);
  // A fiber may point to the older of its parent's two.
  const lists = [currentFiber(parent), owner, owner.alternate].map((one) => (one ? hostChildren(one) : []));
  const nodes = lists
    .map((list) => list.map(({ stateNode }) => stateNode as Node))
    .find((list) => list.includes(element));
  return nodes && { parent, nodes };
}

/** What the page's error boundaries have caught, and show a fallback for. */
export function boundaryErrors(page: Document): string[] {
  const errors: string[] = [];
  const containers = [page, ...page.querySelectorAll("body, body > *, body > * > *")];
  for (const container of containers) {
    const root = privateValue(container, "__reactContainer$") as Fiber | undefined;
    for (const fiber of root ? tree(root) : []) {
      if (fiber.tag !== CLASS || !fiber.type?.getDerivedStateFromError) continue;
      const state = Object.entries(fiber.memoizedState ?? {}).filter(([key]) =>
        /error|catch|fail|crash|thrown/i.test(key),
      );
      const messages = state.map(([, value]) => (value?.thrownValue ?? value)?.message as unknown);
      const message = messages.find((text) => typeof text === "string");
      if (message !== undefined) errors.push(message);
      else if (state.some(([, value]) => value === true)) errors.push(UNNAMED_BOUNDARY_ERROR);
    }
  }
  return errors;
}

export const UNNAMED_BOUNDARY_ERROR = "An error boundary shows its fallback.";

function privateValue(node: Node, prefix: string): unknown {
  const key = Object.keys(node).find((name) => name.startsWith(prefix));
  return key && (node as unknown as Record<string, unknown>)[key];
}

/** All that the root around `node` shows now. */
export function currentFibers(node: Node): Iterable<Fiber> {
  let root = fiberOf(node);
  while (root?.return) root = root.return;
  return root?.tag === ROOT ? tree(root) : [];
}

function currentFiber(node: Node): Fiber | undefined {
  for (const fiber of currentFibers(node)) {
    if (fiber.stateNode === node) return fiber;
  }
  return undefined;
}

/** The fibers that a root shows now. */
function* tree(root: Fiber): Generator<Fiber> {
  const waiting = [(root.stateNode as { current: Fiber }).current];
  for (let fiber = waiting.pop(); fiber; fiber = waiting.pop()) {
    yield fiber;
    if (fiber.sibling) waiting.push(fiber.sibling);
    if (fiber.child) waiting.push(fiber.child);
  }
}

function hostChildren(parent: Fiber): Fiber[] {
  const found: Fiber[] = [];
  for (let fiber = parent.child; fiber; fiber = fiber.sibling) {
    if ([ELEMENT, TEXT, SINGLETON].includes(fiber.tag)) found.push(fiber);
    else if (fiber.tag !== PORTAL) found.push(...hostChildren(fiber));
  }
  return found;
}

function propsOf(fiber: Fiber): Props {
  return fiber.memoizedProps as Props;
}

function textOf(fiber: Fiber): string {
  if (fiber.tag === TEXT) return String(fiber.memoizedProps);
  const { children } = propsOf(fiber);
  // A lone text has no fiber.
  if (typeof children === "string" || typeof children === "number") return String(children);
  return hostChildren(fiber).map(textOf).join("");
}

function restore(fiber: Fiber): void {
  const node = fiber.stateNode as Element;
  if (fiber.tag !== TEXT && propsOf(fiber).dangerouslySetInnerHTML) return;
  const children = hostChildren(fiber);
  if (children.length === 0) {
    if (node.textContent !== textOf(fiber)) node.textContent = textOf(fiber);
    return;
  }
  children.forEach(restore);
  const nodes = children.map(({ stateNode }) => stateNode as Node);
  const isIntact =
    nodes.length === node.childNodes.length && nodes.every((child, at) => node.childNodes[at] === child);
  if (!isIntact) node.replaceChildren(...nodes);
}
