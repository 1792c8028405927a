import { Check, Clock } from "lucide-react";
import type { ReactNode } from "react";
import { useFeedback } from "./actions";
import "./actions.css";

/** Stands in for its children for a moment after an action has worked. */
export function Confirmation({ children }: { children: ReactNode }): ReactNode {
  const { confirmation } = useFeedback();
  return (
    <div className="confirmation grow">
      <div className="across" role="status" data-held={confirmation?.isHeld}>
        {confirmation && (
          <>
            {confirmation.isHeld ? <Clock size={14} /> : <Check size={14} strokeWidth={2.5} />}
            <span className="one-line">{confirmation.words}</span>
          </>
        )}
      </div>
      {!confirmation && children}
    </div>
  );
}
