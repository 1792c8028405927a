// How an annotation stands to others, and what is odd about it.

import type { ReactNode } from "react";
import type { AnnotationId, Details, Row } from "../../api/types";
import { actionsOn } from "../actions/actions";

type Props = { details: Details; row: Row; onOpen: (id: AnnotationId) => void };

export function Remarks({ details, row, onOpen }: Props): ReactNode {
  const { sentAgainAt, supersededBy, follows, undoes, truncated, status, id } = details;
  const reopen = { label: "Reopen", onClick: actionsOn(id).reopen };
  const show = (other: AnnotationId): Action => ({ label: "Show", onClick: () => onOpen(other) });
  return (
    <>
      {sentAgainAt && row.state !== "sentAgain" && (
        <Remark action={reopen}>The page sent this again after it was {status}.</Remark>
      )}
      {status === "acknowledged" && row.state === "waiting" && (
        <Remark action={reopen}>The agent that took this has gone.</Remark>
      )}
      {supersededBy && <Remark action={show(supersededBy)}>A newer one replaces this.</Remark>}
      {follows && (
        <Remark action={show(follows)}>
          It {undoes ? "undoes" : "follows"} an earlier one on this element.
        </Remark>
      )}
      {truncated && (
        <Remark>
          Long parts are cut here. <code>redline show {id}</code> has them whole.
        </Remark>
      )}
    </>
  );
}

type Action = { label: string; onClick: () => void };

function Remark({ action, children }: { action?: Action; children: ReactNode }): ReactNode {
  return (
    <div className="remark across">
      <p className="grow">{children}</p>
      {action && (
        <button className="button" onClick={action.onClick}>
          {action.label}
        </button>
      )}
    </div>
  );
}
