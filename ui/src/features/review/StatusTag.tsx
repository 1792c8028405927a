import {
  Check,
  CheckCheck,
  Circle,
  CircleDot,
  CircleHelp,
  MessageCircle,
  RotateCw,
  TriangleAlert,
  X,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Row, Status, Verdict } from "../../api/types";

type Standing = { label: string; icon: LucideIcon; tone?: "busy" | "good" | "warning" };

export const STATUSES: Record<Status, Standing> = {
  pending: { label: "Pending", icon: Circle },
  acknowledged: { label: "Acknowledged", icon: CircleDot, tone: "busy" },
  resolved: { label: "Resolved", icon: Check },
  dismissed: { label: "Dismissed", icon: X },
};

const VERDICTS: Record<Verdict, Standing> = {
  matched: { label: "Matched", icon: CheckCheck, tone: "good" },
  partial: { label: "Partial", icon: TriangleAlert, tone: "warning" },
  not_found: { label: "Not on the page", icon: TriangleAlert, tone: "warning" },
  unknown: { label: "Not checked", icon: CircleHelp },
};

/** Earlier releases judged by reading the source, which says nothing sure about the page. */
const SOURCE_VERDICTS: Record<Verdict, Standing> = {
  ...VERDICTS,
  matched: { label: "Not measured", icon: Check },
  not_found: { ...VERDICTS.not_found, label: "Not found" },
};

export function verdictStanding(verdict: Verdict, isFromSource: boolean): Standing {
  return isFromSource ? SOURCE_VERDICTS[verdict] : VERDICTS[verdict];
}

export function isDoubtful(verdict: Verdict | null): boolean {
  return verdict === "partial" || verdict === "not_found";
}

/** The status, with what the user most needs to know beside it. */
export function standing(row: Row): Standing {
  const plain = STATUSES[row.status];
  if (row.question) return { label: "Needs your answer", icon: MessageCircle, tone: "warning" };
  if (row.isStuck) return { label: "Stuck, needs you", icon: TriangleAlert, tone: "warning" };
  if (row.sentAgain) return { label: `${plain.label}, sent again`, icon: RotateCw, tone: "warning" };
  if (row.verdict) return verdictStanding(row.verdict, row.isFromSource);
  if (row.superseded) return { ...plain, label: "Superseded" };
  if (row.claimedBy) return { ...plain, label: `${row.claimedBy} is working` };
  if (row.misplaced && row.status === "pending") {
    return { label: "Wrong project?", icon: TriangleAlert, tone: "warning" };
  }
  return plain;
}

export function StatusTag({ row }: { row: Row }): ReactNode {
  const { label, icon: Icon, tone } = standing(row);
  return (
    <span className="status-tag small" data-tone={tone}>
      <Icon size={10} strokeWidth={3} />
      <span className="one-line">{label}</span>
    </span>
  );
}
