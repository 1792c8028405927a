// What the user and agents have said about an annotation.

import { useState, type ReactNode } from "react";
import type { Picture, ShownMessage } from "../../api/types";
import { Age } from "../../components/Age";
import { reveal } from "../../components/words";
import { usePictureAddress } from "../pictures/Framed";

export function Messages({ messages }: { messages: ShownMessage[] }): ReactNode {
  if (messages.length === 0) return null;
  return (
    <ol className="down">
      {messages.map(({ author, at, blocks, attachments }, index) => (
        <li key={index} className="message" data-author={author}>
          <div className="across small">
            <strong className="grow">{author === "user" ? "You" : "Agent"}</strong>
            <Age of={at} />
          </div>
          {blocks.map(({ marker, spans }, place) => (
            <p key={place} dir="auto" data-marker={marker ?? undefined}>
              {spans.map(({ style: Tag, text }, key) => (
                <Tag key={key}>{reveal(text)}</Tag>
              ))}
            </p>
          ))}
          {attachments.length > 0 && (
            <div className="attachments">
              {attachments.map((id) => (
                <Attachment key={id} id={id} />
              ))}
            </div>
          )}
        </li>
      ))}
    </ol>
  );
}

function Attachment({ id }: { id: Picture["id"] }): ReactNode {
  const [address, [isLarge, setLarge]] = [usePictureAddress(id), useState(false)];
  if (!address) return null;
  return (
    <button aria-expanded={isLarge} onClick={() => setLarge(!isLarge)}>
      <img src={address} alt="Attached picture" />
    </button>
  );
}
