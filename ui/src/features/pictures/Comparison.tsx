import { useState, type ReactNode } from "react";
import type { Area, Picture, PictureRole } from "../../api/types";
import { Framed, padded } from "./Framed";

const CAPTIONS: Record<PictureRole, string> = {
  before: "Before",
  asked: "As asked",
  after: "After",
  attachment: "Attached",
};
/** The window's width, less its margins. */
const WIDTH = 348;
const GAP = 6;
/** Pictures stand side by side while that keeps them this large. */
const LEAST_SCALE_BESIDE = 0.5;
const LEAST_SCALE = 0.3;
const MAX_HEIGHT = { beside: 170, stacked: 120 };

/** The same part of each picture, at the same scale. A click shows them whole. */
export function Comparison({ pictures }: { pictures: Picture[] }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const wholes = pictures.map(({ shape: { width, height } }) => ({ x: 0, y: 0, width, height }));
  const view = isWhole ? union(wholes) : padded(union(pictures.map(({ shape }) => shape.focus)), 14);
  const column = (WIDTH - GAP * (pictures.length - 1)) / pictures.length;
  const isBeside = !isWhole && column / view.width >= LEAST_SCALE_BESIDE;
  const width = isBeside ? column : WIDTH;
  const tallest = isWhole ? Infinity : MAX_HEIGHT[isBeside ? "beside" : "stacked"];
  // Of a very tall one it shows the top.
  const scale = Math.min(1, width / view.width, Math.max(tallest / view.height, LEAST_SCALE));
  const lowest = Math.min(...wholes.map(({ height }) => height * scale), isBeside ? 84 : 48);
  const height = Math.min(Math.max(view.height * scale, lowest), tallest);
  return (
    <button
      className="comparison"
      aria-label="Pictures"
      aria-expanded={isWhole}
      title={isWhole ? "Show only the element" : "Show its surroundings"}
      data-beside={isBeside || undefined}
      onClick={() => setWhole(!isWhole)}
    >
      {pictures.map((picture) => (
        <span key={picture.id} className="captioned">
          <span className="small">{CAPTIONS[picture.role]}</span>
          <Framed {...{ picture, view, scale, width, height }} alt={CAPTIONS[picture.role]} />
        </span>
      ))}
    </button>
  );
}

function union(areas: Area[]): Area {
  const [x, y] = [Math.min(...areas.map((area) => area.x)), Math.min(...areas.map((area) => area.y))];
  const right = Math.max(...areas.map((area) => area.x + area.width));
  const bottom = Math.max(...areas.map((area) => area.y + area.height));
  return { x, y, width: right - x, height: bottom - y };
}
