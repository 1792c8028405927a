import { useState } from "react";
import type { AnnotationId, Row } from "../../api/types";
import { finish } from "../actions/actions";
import type { Swipe } from "../swipe/watchSwipes";
import type { Layout } from "./lines";

/** As `--slide` in the styles. */
const SLIDE_MS = 180;

type Dismissal = {
  /** It still has the rows that are sliding out, though the store has dismissed them. */
  layout: Layout;
  leaving: Swipe[];
  /** The gap that they left is closing. */
  isClosingUp: boolean;
  sendAway: (id: AnnotationId, offset: number, row?: Row) => Promise<void>;
};

function slide(): Promise<void> {
  const isReduced = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return new Promise((done) => setTimeout(done, isReduced ? 0 : SLIDE_MS));
}

export function useDismissal(latest: Layout): Dismissal {
  const [away, setAway] = useState<{ layout: Layout; leaving: Swipe[] }>();
  const [unfinished, setUnfinished] = useState(0);
  const [closingUp, setClosingUp] = useState(0);
  // Rows that are dismissed in quick succession stay out of sight until the last has gone.
  if (away && unfinished === 0) setAway(undefined);

  async function sendAway(id: AnnotationId, offset: number, row?: Row): Promise<void> {
    const swipe = { id, offset, willDismiss: true };
    setUnfinished((number) => number + 1);
    setAway((now) => ({ layout: now?.layout ?? latest, leaving: [...(now?.leaving ?? []), swipe] }));
    // One that is dismissed already is in the list only as news.
    await Promise.all([finish(row?.status === "dismissed" ? "markSeen" : "dismiss", [id]), slide()]);
    setUnfinished((number) => number - 1);
    setClosingUp((number) => number + 1);
    await slide();
    setClosingUp((number) => number - 1);
  }

  return { ...(away ?? { layout: latest, leaving: [] }), isClosingUp: closingUp > 0, sendAway };
}
