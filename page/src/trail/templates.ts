// Reads what Vue and Svelte keep of an element in development. Without it, each function finds no uses.

import type { Location } from "../protocol";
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
  __svelte_meta?: { loc: { file: string; line: number }; parent?: SvelteStep | null };
}

const NOT_OWN = /(^|\/)(node_modules|\.svelte-kit|\.nuxt)\//;

/** For an element of the project's that has no mark, such as one from Markdown. Vue knows only its file. */
export function recordedPlace(element: Recorded): Location | undefined {
  const { file = vueInstance(element)?.type.__file, line } = element.__svelte_meta?.loc ?? {};
  // A library may keep its files' bare names.
  return file?.includes("/") && !NOT_OWN.test(file) ? { file, line } : undefined;
}

function vueInstance(element: Element): VueInstance | undefined {
  // A long run of static markup has the record only around it.
  let holder: Recorded | null = element;
  while (holder && !holder.__vueParentComponent) holder = holder.parentElement;
  return holder?.__vueParentComponent;
}

export function vueUses(element: Element): Use[] {
  const uses: Use[] = [];
  let file = fileOf(markOf(element)) || recordedPlace(element)?.file;
  for (let instance = vueInstance(element); instance; instance = instance.parent ?? undefined) {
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
      if (!NOT_OWN.test(file))
        uses.push({ place: `${file}:${step.line}:${step.column + 1}`, instance: step });
    }
  }
  return uses;
}
