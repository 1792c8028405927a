import { Trash2 } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import "./swipe.css";
import type { Swipe } from "./watchSwipes";

type Props = { swipe?: Swipe; isLeaving: boolean; children: ReactNode };

/** Moves its content with a swipe, and says in the uncovered space what releasing will do. */
export function Swipeable({ swipe, isLeaving, children }: Props): ReactNode {
  const offset = swipe?.offset ?? 0;
  const distance = isLeaving ? `${Math.sign(offset) * 100}%` : `${offset}px`;
  return (
    <div
      className="swipeable"
      data-swipe={isLeaving ? "leaving" : swipe && "held"}
      data-armed={swipe?.willDismiss || undefined}
      style={{ "--offset": distance } as CSSProperties}
    >
      {swipe && (
        <div className="swipe-outcome" data-side={offset > 0 ? "left" : "right"} aria-hidden>
          <Trash2 size={15} />
          {swipe.willDismiss && (isLeaving ? "Dismissed" : "Release to dismiss")}
        </div>
      )}
      <div className="swipe-content">{children}</div>
    </div>
  );
}
