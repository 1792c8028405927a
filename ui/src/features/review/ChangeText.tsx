import type { ReactNode } from "react";
import type { Change, Row } from "../../api/types";
import { reveal } from "../../components/words";
import { Swatch } from "../detail/Swatch";

export function spoken({ topic, property, before, asked }: Change): string {
  if (topic === "move") return `move ${asked}`;
  if (topic === "text") return `text to ${asked}`;
  return [property, before && `from ${before} to`, asked].filter(Boolean).join(" ");
}

/** A row's first change. Each part has its own direction, so that it loses its end and never its start. */
export function ChangeText({ row: { changes, label } }: { row: Row }): ReactNode {
  const [first, ...others] = changes;
  if (!first) return null;
  const { topic, property, before, asked } = first;
  const hasArrow = topic !== "move" && before !== null;
  return (
    <span className="change across grow" title={reveal(changes.map(spoken).join("\n"))}>
      {topic === "move" && <span data-old>Move</span>}
      {property && <span className="change-name one-line">{reveal(property)}</span>}
      {hasArrow && before !== label && <Value isOld>{before}</Value>}
      {hasArrow && <span>→</span>}
      <Value>{asked}</Value>
      {others.length > 0 && <span className="small">+{others.length}</span>}
    </span>
  );
}

function Value({ isOld, children }: { isOld?: boolean; children: string }): ReactNode {
  return (
    <span className="one-line" dir="auto" data-old={isOld}>
      {children.startsWith("#") && <Swatch value={children} />}
      {reveal(children)}
    </span>
  );
}
