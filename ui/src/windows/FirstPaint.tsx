import { useIsFetching } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api } from "../api/commands";
import { queries } from "../api/live";

/** A steady stream of changes keeps something loading all the time. */
const LONGEST_WAIT_MS = 1000;

/** By the start of the last, the first is on the screen. */
async function frames(): Promise<void> {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}

async function reveal(): Promise<void> {
  await api.resize({ height: document.querySelector<HTMLElement>(".popover")?.offsetHeight ?? 0 });
  await api.ready();
  await Promise.race([frames(), new Promise((done) => setTimeout(done, LONGEST_WAIT_MS))]);
  await api.painted();
}

/** Has the window shown once its first view has all that it reads, and its size. */
export function FirstPaint(): null {
  const fetching = useIsFetching();
  const isRevealed = useRef(false);
  useEffect(() => {
    if (isRevealed.current) return;
    const timer = setTimeout(() => {
      if (queries.isFetching() > 0 && performance.now() < LONGEST_WAIT_MS) return;
      isRevealed.current = true;
      void reveal();
    });
    return () => clearTimeout(timer);
  }, [fetching]);
  return null;
}
