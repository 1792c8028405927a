import { Check, PencilLine } from "lucide-react";
import { memo, type ReactNode, type SyntheticEvent } from "react";
import { useNow } from "../../api/live";
import type { Row } from "../../api/types";
import { Age } from "../../components/Age";
import { Path } from "../../components/Path";
import { age, reveal } from "../../components/words";
import { actionsOn, correct, CORRECTIONS } from "../actions/actions";
import { hint } from "../keys/intents";
import { Thumbnail } from "../pictures/Thumbnail";
import { isEmpty, useDraft } from "../reply/drafts";
import { ChangeText, spoken } from "./ChangeText";
import { StatusTag } from "./StatusTag";

type Props = {
  row: Row;
  project: string;
  /** It stands apart from its project's heading. */
  showsProject: boolean;
  /** It has a third line, for what became of it. */
  isTall: boolean;
  place: number;
  total: number;
  isSelected: boolean;
};

/** Memoised, because the list renders on every step of a scroll or a swipe. */
export const RowView = memo(function RowView(props: Props): ReactNode {
  const { row, project, showsProject, isTall, place, total, isSelected } = props;
  const { id, label, component, changes, source, createdAt } = row;
  const hasDraft = !isEmpty(useDraft(id));
  const whole = [
    row.isUndo && "undo",
    label,
    component,
    ...changes.map(spoken),
    source ? [source.fileName, source.lineNumber].filter(Boolean).join(" line ") : "no source file",
    row.headline,
    row.reason,
    row.words && `the agent says: ${row.words}`,
    hasDraft && "has a draft",
    age(createdAt, useNow(), "long"),
    project,
  ];
  return (
    <div
      id={id}
      className="row across"
      role="row"
      data-annotation-id={id}
      aria-posinset={place + 1}
      aria-setsize={total}
      aria-selected={isSelected}
      aria-label={reveal(whole.filter(Boolean).join(", "))}
    >
      <Thumbnail row={row} />
      <div className="row-lines grow" role="gridcell">
        <div className="across">
          {row.isUndo && <span className="badge">Undo</span>}
          <strong className="one-line" dir="auto" title={reveal(label)}>
            {reveal(label)}
          </strong>
          <span className="aside small grow">{component !== label && <span>{reveal(component)}</span>}</span>
          {row.state !== "waiting" && <StatusTag row={row} />}
        </div>
        <div className="across">
          <ChangeText row={row} />
          {hasDraft && (
            <span className="draft-mark across small">
              <PencilLine size={10} /> Draft
            </span>
          )}
          {showsProject ? (
            <span className="row-project small one-line">{reveal(project)}</span>
          ) : (
            <Age of={createdAt} />
          )}
        </div>
        {isTall && <Outcome row={row} />}
      </div>
    </div>
  );
});

function Outcome({ row }: { row: Row }): ReactNode {
  const { state, reason, words, source, needsYou, corrections } = row;
  // The line above names the property.
  const fault = reason?.replace(`${row.changes[0]?.property}: `, "");
  const said = state === "failed" || state === "partial" ? fault : (words ?? reason);
  const [correction] = corrections;
  // The row would take the click as "show details".
  const own = (action: () => void) => (event: SyntheticEvent) => {
    event.stopPropagation();
    action();
  };
  return (
    <div className="across small">
      {said ? (
        <span className="said one-line grow" dir="auto" title={reveal(said)}>
          {reveal(said)}
        </span>
      ) : (
        <span className="across grow">
          {source && <Path file={source.fileName} line={source.lineNumber} />}
        </span>
      )}
      {correction && (
        <span
          className="row-button"
          data-quiet={!needsYou || undefined}
          onClick={own(() => correct(row, correction))}
        >
          {CORRECTIONS[correction]}
        </span>
      )}
      {needsYou && (
        <span
          className="row-button seen"
          title={`Mark seen (${hint("markSeen")})`}
          onClick={own(actionsOn(row.id).markSeen)}
        >
          <Check size={12} strokeWidth={2.5} />
        </span>
      )}
    </div>
  );
}
