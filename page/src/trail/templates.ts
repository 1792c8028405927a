// Reads what Vue and Svelte keep of an element in development. Without it, each function finds no uses.

import { fileOf, markOf, type Use } from "./use";

interface VueInstance {
  parent: VueInstance | null;
  type: { __file?: string };
  /** The marks put a component's place there. */
  vnode: { props: { ref_key?: string } | null };
}

interface SvelteStep {
  type: string;
  file: string;
  line: number;
  column: number;
  parent: SvelteStep | null;
}

interface Recorded extends Element {
  __vueParentComponent?: VueInstance;
  __svelte_meta?: { loc: { file: string }; parent?: SvelteStep | null };
}

export function vueUses(element: Element): Use[] {
  // A long run of static markup has the record only around it.
  let holder: Recorded | null = element;
  while (holder && !holder.__vueParentComponent) holder = holder.parentElement;
  const uses: Use[] = [];
  let file = fileOf(markOf(element));
  for (let instance = holder?.__vueParentComponent; instance; instance = instance.parent ?? undefined) {
    const place = instance.vnode.props?.ref_key;
    // Those in between only have it in a slot.
    if (!place || (file && instance.type.__file !== file)) continue;
    uses.push({ place, instance });
    file = fileOf(place);
  }
  return uses;
}

export function svelteUses(element: Recorded): Use[] {
  const uses: Use[] = [];
  let [file, isInSnippet] = [element.__svelte_meta?.loc.file, false];
  for (let step = element.__svelte_meta?.parent; step; step = step.parent) {
    // A snippet is drawn by other files' components, up to the one that its own file has used.
    if (step.file === file) isInSnippet = false;
    else if (step.type === "render") isInSnippet = true;
    else if (step.type === "component" && !isInSnippet) {
      file = step.file;
      const isOwn = !/(^|\/)(node_modules|\.svelte-kit)\//.test(file);
      if (isOwn) uses.push({ place: `${file}:${step.line}:${step.column + 1}`, instance: step });
    }
  }
  return uses;
}
