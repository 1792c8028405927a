import { Paperclip, X } from "lucide-react";
import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useState,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  type SyntheticEvent,
} from "react";
import { api, scaleAttachment } from "../../api/commands";
import { onSignal } from "../../api/live";
import type { PictureData, Row } from "../../api/types";
import { attempt, complain, handOver } from "../actions/actions";
import { isComposing } from "../keys/chord";
import { addressOf } from "../pictures/Framed";
import { changeDraft, isEmpty, useDraft } from "./drafts";
import { pastedFiles } from "./paste";
import "./reply.css";

const MAX_PICTURES = 4;

type Props = { row: Row; field: RefObject<HTMLTextAreaElement | null> };

export function Reply({ row: { id, projectId, state }, field }: Props): ReactNode {
  const draft = useDraft(id);
  const [pending, setPending] = useState(0);
  const [isAsked, canSend] = [state === "question", !isEmpty(draft) && pending === 0];

  async function whilePending(work: Promise<unknown>): Promise<void> {
    setPending((number) => number + 1);
    await work;
    setPending((number) => number - 1);
    field.current?.focus();
  }

  function attach(loading: Promise<PictureData[]>): void {
    const add = (pictures: PictureData[]): void =>
      changeDraft(id, ({ attachments }) => {
        if (attachments.length + pictures.length > MAX_PICTURES)
          throw new Error(`A reply takes up to ${MAX_PICTURES} pictures.`);
        return { attachments: [...attachments, ...pictures] };
      });
    void whilePending(attempt(loading.then(add)));
  }

  function send(event: SyntheticEvent): void {
    event.preventDefault();
    if (!canSend) return;
    // The user may type on meanwhile.
    const clear = (): void =>
      changeDraft(id, ({ message }) => ({ message: message.replace(draft.message, ""), attachments: [] }));
    void whilePending(handOver(api.reply({ id, ...draft }).then(clear), projectId));
  }

  function sendOnReturn(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.shiftKey && !isComposing(event.nativeEvent)) send(event);
  }

  // Anywhere on the screen takes them.
  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    const files = pastedFiles(event);
    if (!files) return;
    event.preventDefault();
    attach(files.then((all) => Promise.all(all.map(scaleAttachment))));
  });
  const onDrop = useEffectEvent((pictures: PictureData[], problem: string | null) =>
    problem ? complain(problem) : attach(Promise.resolve(pictures)),
  );
  useEffect(() => {
    const listening = new AbortController();
    document.addEventListener("paste", (event) => onPaste(event), listening);
    const stop = onSignal((signal) => signal.type === "dropped" && onDrop(signal.pictures, signal.problem));
    void api.setTakesDrops({ wanted: true });
    return () => {
      listening.abort();
      stop();
      void api.setTakesDrops({ wanted: false });
    };
  }, []);

  useLayoutEffect(() => {
    const text = field.current;
    if (!text) return;
    text.style.height = "auto";
    text.style.height = `${text.scrollHeight}px`;
  }, [field, draft.message]);

  return (
    <form className="reply down" onSubmit={send}>
      {draft.attachments.length > 0 && (
        <div className="across">
          {draft.attachments.map((picture, place) => (
            <button
              key={place}
              type="button"
              className="attached"
              aria-label={`Remove picture ${place + 1}`}
              onClick={() =>
                changeDraft(id, ({ attachments }) => ({ attachments: attachments.toSpliced(place, 1) }))
              }
            >
              <img src={addressOf(picture)} alt="" />
              <X size={14} />
            </button>
          ))}
        </div>
      )}
      <div className="across">
        <textarea
          ref={field}
          className="field grow"
          aria-label="Reply"
          dir="auto"
          rows={1}
          placeholder={isAsked ? "Answer the agent…" : "Tell the agent more…"}
          autoFocus={isAsked}
          value={draft.message}
          onChange={({ target }) => changeDraft(id, () => ({ message: target.value }))}
          onKeyDown={sendOnReturn}
        />
        <button
          type="button"
          className="plain-button"
          aria-label="Attach a picture"
          title="Attach a picture. You can also paste or drop one"
          onClick={() => attach(api.chooseAttachments())}
        >
          <Paperclip size={14} />
        </button>
        <button className={isAsked ? "button primary" : "button"} disabled={!canSend}>
          Send
        </button>
      </div>
    </form>
  );
}
