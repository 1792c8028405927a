// Reads Vue's own record of what the code renders. A hot update patches nodes where that has them.

interface VirtualNode {
  type: unknown;
  el: Node | null;
  /** The end of a fragment. */
  anchor?: Node | null;
  children: unknown;
  component?: { subTree: VirtualNode } | null;
  suspense?: { activeBranch: VirtualNode | null } | null;
}

interface Drawn extends Element {
  __vueParentComponent?: { root: { subTree: VirtualNode } };
}

/** The parent that Vue has given an element, with all of its children. None if Vue does not track it. */
export function vueSiblings(element: Drawn): { parent: HTMLElement; nodes: Node[] } | undefined {
  const root = element.__vueParentComponent?.root.subTree;
  const waiting = root ? [root] : [];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const inner = innerNodes(node);
    const nodes = typeof node.type === "string" ? inner.flatMap(hostNodes) : [];
    if (nodes.includes(element)) return { parent: node.el as HTMLElement, nodes };
    waiting.push(...inner);
  }
  return undefined;
}

function innerNodes({ component, suspense, children }: VirtualNode): VirtualNode[] {
  const inner = component?.subTree ?? suspense?.activeBranch;
  if (inner) return [inner];
  return Array.isArray(children) ? children.filter((child) => child && typeof child === "object") : [];
}

function hostNodes(node: VirtualNode): Node[] {
  const inner = typeof node.type === "string" ? [] : innerNodes(node).flatMap(hostNodes);
  const own = node.component || node.suspense ? inner : [node.el, ...inner, node.anchor];
  return own.filter((one) => one instanceof Node);
}
