import { Check, Copy, RotateCcw, SquareArrowOutUpRight, Trash2, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../../api/commands";
import { useLoaded } from "../../api/live";
import type { AnnotationId, Details, Row } from "../../api/types";
import { EmptyState } from "../../components/EmptyState";
import { PageText } from "../../components/PageText";
import { Screen } from "../../components/Screen";
import { actionsOn, dismiss } from "../actions/actions";
import { hint } from "../keys/intents";
import { useIntents } from "../keys/useIntents";
import { StatusTag } from "../review/StatusTag";
import { Background, Subject } from "./Background";
import { Conversation } from "./Conversation";
import "./detail.css";
import { Evidence } from "./Evidence";
import { Request } from "./Request";

type Props = { id: AnnotationId; onOpen: (id: AnnotationId) => void; onBack: () => void };

export function Detail({ id, onOpen, onBack }: Props): ReactNode {
  const { data, problem } = useLoaded(["detail", id], () =>
    Promise.all([api.details({ id }), api.rows({ ids: [id] }), api.resolution({ id })]),
  );
  const [details, [row] = [], resolution] = data ?? [];
  const actions = actionsOn(id);
  const dismissAndGoBack = (): void => void dismiss([id]).then((worked) => worked && onBack());
  useIntents({ ...actions, dismiss: dismissAndGoBack });

  const isOpen = row?.status === "pending" || row?.status === "acknowledged";
  const bar = row && (
    <div className="bar detail-actions">
      <button
        className="plain-button"
        title={hint("edit")}
        aria-label="Open in editor"
        onClick={actions.edit}
      >
        <SquareArrowOutUpRight size={13} /> Editor
      </button>
      <button
        className="plain-button"
        title={hint("copy")}
        aria-label="Copy as Markdown"
        onClick={actions.copy}
      >
        <Copy size={13} /> Copy
      </button>
      <span className="grow" />
      {row.status !== "dismissed" && (
        <button className="button" title={hint("dismiss")} onClick={dismissAndGoBack}>
          <Trash2 size={13} /> Dismiss
        </button>
      )}
      <button
        className="button"
        title={hint(isOpen ? "resolve" : "reopen")}
        onClick={isOpen ? actions.resolve : actions.reopen}
      >
        {isOpen ? <Check size={13} /> : <RotateCcw size={13} />} {isOpen ? "Resolve" : "Reopen"}
      </button>
    </div>
  );
  return (
    <Screen
      title={row && <PageText>{row.component}</PageText>}
      aside={row && <StatusTag row={row} />}
      bar={bar}
      onBack={onBack}
    >
      {problem && <EmptyState icon={TriangleAlert} title={problem} isTrouble />}
      {details && row && (
        <article className="detail">
          <Remarks details={details} row={row} onOpen={onOpen} onReopen={actions.reopen} />
          {row.verdict && resolution && (
            <Evidence resolution={resolution} ownFile={details.source?.fileName} onReopen={actions.reopen} />
          )}
          <Subject details={details} />
          <Request details={details} row={row} />
          <Conversation details={details} isAsked={row.question !== null} />
          <Background details={details} />
        </article>
      )}
    </Screen>
  );
}

type RemarksProps = { details: Details; row: Row; onOpen: Props["onOpen"]; onReopen: () => void };

function Remarks({ details, row, onOpen, onReopen }: RemarksProps): ReactNode {
  const { sentAgainAt, supersededBy, follows, truncated, status, id } = details;
  const reopen = (
    <button className="button" onClick={onReopen}>
      Reopen
    </button>
  );
  const show = (other: AnnotationId): ReactNode => (
    <button className="button" onClick={() => onOpen(other)}>
      Show
    </button>
  );
  return (
    <>
      {sentAgainAt && (
        <Remark isWarning action={reopen}>
          The page sent this again after it was {status}.
        </Remark>
      )}
      {row.misplaced && (
        <Remark isWarning>
          Its source file is not in this project. It may be another repository&rsquo;s, or the page&rsquo;s
          link may be out of date.
        </Remark>
      )}
      {row.isStuck && (
        <Remark isWarning action={reopen}>
          An agent has left this undone. Reopen it to wake one again.
        </Remark>
      )}
      {status === "acknowledged" && !row.claimedBy && !row.question && (
        <Remark action={reopen}>The agent that took this has gone.</Remark>
      )}
      {supersededBy && <Remark action={show(supersededBy)}>A newer one replaces this.</Remark>}
      {follows && <Remark action={show(follows)}>It follows an earlier one on this element.</Remark>}
      {truncated && (
        <Remark>
          Long parts are cut here. <code>redline show {id}</code> has them whole.
        </Remark>
      )}
    </>
  );
}

function Remark({
  isWarning,
  action,
  children,
}: {
  isWarning?: boolean;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="remark across" data-warning={isWarning}>
      <p className="grow">{children}</p>
      {action}
    </div>
  );
}
