import {
  Check,
  ChevronDown,
  ChevronUp,
  Copy,
  RotateCcw,
  SquareArrowOutUpRight,
  Trash2,
  TriangleAlert,
} from "lucide-react";
import { useRef, type ReactNode, type RefObject } from "react";
import { api } from "../../api/commands";
import { useLoaded } from "../../api/live";
import type { AnnotationId, Background, Details, Row } from "../../api/types";
import { EmptyState } from "../../components/EmptyState";
import { Screen } from "../../components/Screen";
import { Section } from "../../components/Section";
import { reveal } from "../../components/words";
import { actionsOn, finish, isOpen } from "../actions/actions";
import { hint } from "../keys/intents";
import { useIntents } from "../keys/useIntents";
import { Comparison } from "../pictures/Comparison";
import { Reply } from "../reply/Reply";
import { History, Subject } from "./Background";
import { Messages } from "./Conversation";
import "./detail.css";
import { Diffs } from "./Diffs";
import { Outcome } from "./Outcome";
import { Remarks } from "./Remarks";
import { Request } from "./Request";

type Props = {
  id: AnnotationId;
  among: AnnotationId[];
  onOpen: (id: AnnotationId) => void;
  onBack: () => void;
};

export function Detail({ id, among, onOpen, onBack }: Props): ReactNode {
  const { data, problem } = useLoaded(["detail", id], () =>
    Promise.all([api.details({ id }), api.rows({ ids: [id] }), api.background({ id })]),
  );
  const [details, [row] = [], background] = data ?? [];
  const replyField = useRef<HTMLTextAreaElement>(null);
  const focusReply = (): void => replyField.current?.focus();
  const dismiss = (): void => void finish("dismiss", [id]).then((worked) => worked && onBack());
  const place = among.indexOf(id);
  const [previous, next] = place < 0 ? [] : [among[place - 1], among[place + 1]];
  const step = (other?: AnnotationId): void => void (other && onOpen(other));
  useIntents({
    ...actionsOn(id),
    typed: focusReply,
    // Here, Backspace alone is someone correcting a typo.
    dismiss: (event) => (event.metaKey || event.ctrlKey ? dismiss() : focusReply()),
    previousDetails: () => step(previous),
    nextDetails: () => step(next),
  });

  const steps = place >= 0 && among.length > 1 && (
    <div className="steps across">
      <span className="small">
        {(place + 1).toLocaleString("en")} of {among.length.toLocaleString("en")}
      </span>
      <button
        className="plain-button"
        aria-label="Previous"
        title={hint("previousDetails")}
        disabled={!previous}
        onClick={() => step(previous)}
      >
        <ChevronUp size={16} />
      </button>
      <button
        className="plain-button"
        aria-label="Next"
        title={hint("nextDetails")}
        disabled={!next}
        onClick={() => step(next)}
      >
        <ChevronDown size={16} />
      </button>
    </div>
  );
  return (
    <Screen
      title={row && reveal(row.label)}
      aside={steps}
      bar={row && <Bar row={row} onDismiss={dismiss} />}
      onBack={onBack}
    >
      {problem && <EmptyState icon={TriangleAlert} title={problem} isTrouble />}
      {details && row && background && <Body {...{ details, row, background, replyField, onOpen }} />}
    </Screen>
  );
}

type BodyProps = {
  details: Details;
  row: Row;
  background: Background;
  replyField: RefObject<HTMLTextAreaElement | null>;
  onOpen: Props["onOpen"];
};

function Body({ details, row, background, replyField, onOpen }: BodyProps): ReactNode {
  const resolution = row.status === "resolved" ? background.resolution : null;
  const { undoes, source } = details;
  const { messages } = background;
  // Earlier releases kept an agent's closing words outside the thread.
  const closingWords = !isOpen(row) && messages.at(-1)?.author !== "agent" && row.words;
  // A question, a comment or a refusal is about words, so those come first.
  const leadsWithWords =
    ["question", "refused", "unchanged"].includes(row.state) || row.changes[0]?.topic === "comment";
  const conversation = (
    <Section key="conversation" title="Comments">
      <Messages messages={messages} />
      {closingWords && <p className="message">{reveal(closingWords)}</p>}
      <Reply row={row} field={replyField} />
    </Section>
  );
  const request = (
    <Request key="request" {...{ details, row, background }} observed={resolution?.evidence.observed ?? []} />
  );
  const pictures = row.pictures.filter(
    ({ role }) => role !== "asked" || row.state !== "applied" || row.pictures.length < 3,
  );
  return (
    <article className="detail">
      <Outcome row={row} evidence={resolution?.evidence} />
      <Remarks details={details} row={row} onOpen={onOpen} />
      {pictures.length > 0 && <Comparison pictures={pictures} />}
      {leadsWithWords ? [conversation, request] : [request, conversation]}
      {resolution && (
        <Diffs files={resolution.evidence.files} diffs={resolution.diffs} ownFile={source?.fileName} />
      )}
      {undoes && !resolution && (
        <Diffs
          title="The change to take back"
          files={undoes.diffs.map(({ file }) => file)}
          diffs={undoes.diffs}
          ownFile={source?.fileName}
        />
      )}
      <Subject details={details} />
      <History details={details} />
    </article>
  );
}

function Bar({ row, onDismiss }: { row: Row; onDismiss: () => void }): ReactNode {
  const actions = actionsOn(row.id);
  return (
    <div className="bar detail-actions">
      <button
        className="plain-button"
        title={row.source ? hint("edit") : "The page did not say which file this is in"}
        aria-label="Open in editor"
        disabled={!row.source}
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
        <button className="button" onClick={onDismiss}>
          <Trash2 size={13} /> Dismiss
        </button>
      )}
      {isOpen(row) ? (
        <button className="button" title={hint("resolve")} onClick={actions.resolve}>
          <Check size={13} /> Resolve
        </button>
      ) : (
        <button className="button" title={hint("reopen")} onClick={actions.reopen}>
          <RotateCcw size={13} /> Reopen
        </button>
      )}
    </div>
  );
}
