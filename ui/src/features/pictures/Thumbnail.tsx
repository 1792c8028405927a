import {
  MessageSquare,
  Move,
  Paintbrush,
  SquareDashedMousePointer,
  SquareX,
  Type,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Row, Topic } from "../../api/types";
import { Framed, padded } from "./Framed";

const SIZE = { width: 54, height: 36 };
/** Below that nothing can be made out, so a large element is cut instead. */
const SCALES = { least: 0.1, most: 0.7 };

const ICONS: Record<Topic, LucideIcon> = {
  comment: MessageSquare,
  deletion: SquareX,
  move: Move,
  text: Type,
  style: Paintbrush,
  selection: SquareDashedMousePointer,
};

/** The latest picture of a row's element, or else an icon for what it asks. */
export function Thumbnail({ row }: { row: Row }): ReactNode {
  const picture = row.pictures.at(-1);
  if (!picture) {
    const Icon = ICONS[row.changes[0]?.topic ?? "style"];
    return (
      <span className="framed" style={SIZE}>
        <Icon size={15} strokeWidth={1.75} />
      </span>
    );
  }
  const view = padded(picture.shape.focus, 8);
  const fitting = Math.min(SIZE.width / view.width, SIZE.height / view.height, SCALES.most);
  const filling = Math.max(SIZE.width / picture.shape.width, SIZE.height / picture.shape.height);
  return (
    <Framed picture={picture} view={view} scale={Math.max(fitting, filling, SCALES.least)} alt="" {...SIZE} />
  );
}
