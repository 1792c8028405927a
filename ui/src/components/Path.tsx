import type { ReactNode } from "react";
import "./components.css";
import { reveal } from "./words";

/** `file:line`, shortened in the middle so that the file's own name stays. */
export function Path({ file, line }: { file: string; line?: number | null }): ReactNode {
  const whole = reveal(line ? `${file}:${line}` : file);
  const nameStart = Math.max(whole.lastIndexOf("/"), 0);
  return (
    <span className="path" title={whole}>
      <span className="one-line">{whole.slice(0, nameStart)}</span>
      <span className="one-line">{whole.slice(nameStart)}</span>
    </span>
  );
}
