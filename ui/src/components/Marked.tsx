import type { ReactNode } from "react";
import type { Piece } from "./wordDiff";

export function Marked({ pieces, as: Tag }: { pieces: Piece[]; as: "ins" | "del" | "mark" }): ReactNode {
  return pieces.map(({ text, isChanged }, key) => (isChanged ? <Tag key={key}>{text}</Tag> : text));
}
