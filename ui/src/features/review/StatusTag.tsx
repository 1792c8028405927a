import {
  Check,
  Circle,
  CircleDot,
  CircleHelp,
  CircleX,
  MessageCircle,
  Pause,
  TriangleAlert,
  Undo2,
  X,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Row, RowState, Tone } from "../../api/types";

const BY_TONE: Record<Tone, LucideIcon> = {
  question: MessageCircle,
  bad: CircleX,
  warning: TriangleAlert,
  busy: CircleDot,
  plain: Circle,
  good: Check,
};
const BY_STATE: Partial<Record<RowState, LucideIcon>> = {
  held: Pause,
  unchecked: CircleHelp,
  undoAsked: Undo2,
  resolved: Check,
  dismissed: X,
  superseded: X,
};

export function StatusTag({
  row: { state, tone, headline },
  size = 11,
}: {
  row: Row;
  size?: number;
}): ReactNode {
  const Icon = BY_STATE[state] ?? BY_TONE[tone];
  return (
    <span className="status-tag" data-tone={tone}>
      <Icon size={size} strokeWidth={2.5} />
      <span className="one-line">{headline}</span>
    </span>
  );
}
