import { useEffect, useLayoutEffect, useRef, type RefObject } from "react";
import { api } from "../api/commands";
import { useFeedback } from "../features/actions/actions";

/** Makes the window as tall as the element that gets the ref. */
export function useWindowHeight(): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const content = ref.current;
    if (!content) return;
    const observer = new ResizeObserver(() => void api.resize({ height: content.offsetHeight }));
    observer.observe(content);
    return () => observer.disconnect();
  }, []);

  // Undo must not slide away as the row leaves, so the height holds until the user does something else.
  const { undoables } = useFeedback();
  useLayoutEffect(() => {
    const content = ref.current;
    if (!content) return;
    if (undoables.length === 0) return void content.style.removeProperty("height");
    content.style.height = `${content.offsetHeight}px`;
    const holding = new AbortController();
    const letGo = ({ target }: Event): void => {
      if (!(target as Element).closest(".undo")) content.style.removeProperty("height");
    };
    for (const type of ["click", "keydown", "pointerleave"])
      document.documentElement.addEventListener(type, letGo, holding);
    return () => holding.abort();
  }, [undoables]);

  return ref;
}
