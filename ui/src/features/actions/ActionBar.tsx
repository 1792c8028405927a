import { CircleAlert, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "../../components/words";
import { hint } from "../keys/intents";
import { complain, undo, useFeedback } from "./actions";
import "./actions.css";

/** The last failure, and the way back from the last dismissal. */
export function ActionBar(): ReactNode {
  const { problem, dismissals } = useFeedback();
  const dismissed = dismissals.at(-1);
  return (
    <>
      {problem && (
        <div className="bar failure" role="alert">
          <CircleAlert size={14} />
          <p className="problem grow">{problem}</p>
          <button className="plain-button" aria-label="Close message" onClick={() => complain()}>
            <X size={14} />
          </button>
        </div>
      )}
      <div role="status">
        {dismissed && (
          <div className="bar undo">
            <Trash2 size={14} />
            <span className="grow">Dismissed {count(dismissed.length, "annotation")}</span>
            <kbd aria-hidden>{hint("undo")}</kbd>
            <button className="button" onClick={() => void undo()}>
              Undo
            </button>
          </div>
        )}
      </div>
    </>
  );
}
