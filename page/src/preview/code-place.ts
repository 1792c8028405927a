import type { Surroundings } from "../pin/find";
import { reactSiblings } from "./react";
import { vueSiblings } from "./vue";

/** Where the framework has put an element, which a preview may have moved. None if neither React nor Vue knows. */
export function codePlace(element: Element): (Surroundings & { following: Node[] }) | undefined {
  const { parent, nodes } = reactSiblings(element) ?? vueSiblings(element) ?? {};
  if (!nodes) return undefined;
  const elements = nodes.filter((node) => node.nodeType === Node.ELEMENT_NODE) as HTMLElement[];
  const at = elements.indexOf(element as HTMLElement);
  return {
    parent,
    previous: elements[at - 1],
    next: elements[at + 1],
    following: nodes.slice(nodes.indexOf(element) + 1),
  };
}
