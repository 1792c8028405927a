import { useEffect, useLayoutEffect, useRef, type RefObject } from "react";
import { shiftAt, type Layout } from "./lines";

/**
 * Scrolls as lines come and go, so that the one under the pointer stays there. With the pointer away,
 * it holds the top line of a scrolled list.
 */
export function useSteadyScroll(scroller: RefObject<HTMLElement | null>, layout: Layout): void {
  const pointerY = useRef<number>(undefined);
  const shown = useRef(layout);

  useEffect(() => {
    const list = scroller.current;
    if (!list) return;
    const watching = new AbortController();
    const leave = (): void => {
      pointerY.current = undefined;
      setSlack(list, 0);
    };
    list.addEventListener("pointermove", (event) => (pointerY.current = event.clientY), watching);
    list.addEventListener("pointerleave", leave, watching);
    return () => watching.abort();
  }, [scroller]);

  useLayoutEffect(() => {
    const [list, before] = [scroller.current, shown.current];
    shown.current = layout;
    if (!list || before === layout || (pointerY.current === undefined && list.scrollTop === 0)) return;
    const fromTop = pointerY.current === undefined ? 0 : pointerY.current - list.getBoundingClientRect().top;
    const shift = shiftAt(list.scrollTop + fromTop, before, layout);
    if (shift === 0) return;
    const wanted = list.scrollTop + shift;
    // A short list cannot scroll, so it gets room below until the pointer leaves.
    setSlack(list, pointerY.current === undefined ? 0 : wanted + list.clientHeight - layout.height);
    list.scrollTop = wanted;
  }, [scroller, layout]);
}

function setSlack(list: HTMLElement, px: number): void {
  list.style.setProperty("--slack", `${Math.max(px, 0)}px`);
}
