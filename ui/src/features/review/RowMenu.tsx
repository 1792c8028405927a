import type { ReactNode } from "react";
import type { Row } from "../../api/types";
import { Menu, type MenuItem } from "../../components/Menu";
import { actionsOn, correct, CORRECTIONS, isOpen } from "../actions/actions";
import { hint } from "../keys/intents";

type Props = {
  row: Row;
  x: number;
  y: number;
  onOpen: () => void;
  onDismiss: () => void;
  onClose: () => void;
};

/** A row's context menu. */
export function RowMenu({ row, x, y, onOpen, onDismiss, onClose }: Props): ReactNode {
  const actions = actionsOn(row.id);
  const answers: MenuItem[] = row.corrections.map((one) => ({
    label: CORRECTIONS[one],
    onSelect: () => correct(row, one),
  }));
  if (row.needsYou) answers.push({ label: "Mark seen", hint: hint("markSeen"), onSelect: actions.markSeen });
  const groups: MenuItem[][] = [
    answers,
    [
      { label: "Show details", hint: hint("open"), onSelect: onOpen },
      { label: "Open in editor", hint: hint("edit"), disabled: !row.source, onSelect: actions.edit },
      { label: "Copy as Markdown", hint: hint("copy"), onSelect: actions.copy },
    ],
    [
      isOpen(row)
        ? { label: "Resolve", hint: hint("resolve"), onSelect: actions.resolve }
        : { label: "Reopen", hint: hint("reopen"), onSelect: actions.reopen },
      { label: "Dismiss", hint: hint("dismiss"), disabled: row.status === "dismissed", onSelect: onDismiss },
    ],
  ];
  return (
    <Menu
      side="bottom"
      trigger={<span className="menu-anchor" style={{ left: x, top: y }} />}
      groups={groups.filter((group) => group.length > 0)}
      onClose={onClose}
    />
  );
}
