// What has become of an annotation, and what the user can do about it.

import type { ReactNode } from "react";
import type { Evidence, Row } from "../../api/types";
import { PageText } from "../../components/PageText";
import { count, reveal } from "../../components/words";
import { actionsOn, correct, CORRECTIONS } from "../actions/actions";
import { hint } from "../keys/intents";
import { StatusTag } from "../review/StatusTag";
import "./evidence.css";

export function Outcome({ row, evidence }: { row: Row; evidence?: Evidence }): ReactNode {
  const { state, reason, corrections, needsYou, tone } = row;
  const { missing = [], errors = [], alsoChanged = 0, alikeUnchanged = 0 } = evidence ?? {};
  // A broken page's line ends with its first error, which is shown with the others.
  const faults = missing.map((line) => (errors[0] ? line.replace(`: ${errors[0]}`, "") : line));
  const remarks = [
    faults.length === 0 && reason,
    state === "applied" && "The running page shows this change.",
    alsoChanged > 0 && `${count(alsoChanged, "other element")} changed in the same way.`,
    alikeUnchanged > 0 &&
      `${count(alikeUnchanged, "element that looks", "elements that look")} like it did not change.`,
    evidence &&
      !evidence.observed &&
      "An earlier Redline read the source for this, and did not measure the page.",
  ];
  return (
    <section className="outcome down" aria-label="Outcome" data-tone={tone}>
      <div className="across">
        <h2 className="across grow">
          <StatusTag row={row} size={14} />
        </h2>
        {needsYou && (
          <button className="plain-button" title={hint("markSeen")} onClick={actionsOn(row.id).markSeen}>
            Mark seen
          </button>
        )}
      </div>
      {faults.map((line, index) => (
        <p key={index} className="missing">
          {!evidence?.observed && <span className="small">Missing </span>}
          <PageText>{line}</PageText>
        </p>
      ))}
      {remarks.some(Boolean) && <p className="small">{reveal(remarks.filter(Boolean).join(" "))}</p>}
      {errors.length > 0 && <Errors errors={errors} />}
      {corrections.length > 0 && (
        <div className="corrections across">
          {corrections.map((correction, place) => (
            <button
              key={correction}
              className={needsYou && place === 0 ? "button primary" : "button"}
              onClick={() => correct(row, correction)}
            >
              {CORRECTIONS[correction]}
            </button>
          ))}
        </div>
      )}
    </section>
  );
}

function Errors({ errors }: { errors: string[] }): ReactNode {
  return (
    <div className="tight page-errors">
      <strong className="small">{count(errors.length, "new error")} in the page</strong>
      {errors.map((error, index) => (
        <pre key={index} className="quote">
          {reveal(error)}
        </pre>
      ))}
    </div>
  );
}
