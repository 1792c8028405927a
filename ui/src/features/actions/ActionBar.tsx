import { Check, CircleAlert, Eye, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "../../components/words";
import { hint } from "../keys/intents";
import { complain, undo, useFeedback } from "./actions";
import "./actions.css";

/** The last failure, and the way back from what the user has just closed. */
export function ActionBar(): ReactNode {
  const { problem, undoables } = useFeedback();
  const verb = undoables.at(-1)?.verb;
  const run = undoables.slice(undoables.findLastIndex((one) => one.verb !== verb) + 1);
  const what = count(run.flatMap(({ ids }) => ids).length, "annotation");
  const words = {
    dismiss: `Dismissed ${what}`,
    resolve: `Resolved ${what}`,
    markSeen: `Marked ${what} seen`,
  };
  const Icon = { dismiss: Trash2, resolve: Check, markSeen: Eye }[verb ?? "dismiss"];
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
        {verb && (
          <div className="bar undo">
            <Icon size={14} />
            <span className="grow">{words[verb]}</span>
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
