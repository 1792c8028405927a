import type { ReactNode } from "react";
import "./components.css";
import { reveal } from "./words";

/** `file:line`. Its folders give way first, so that the file's own name stays. */
export function Path({ file, line }: { file: string; line?: number | null }): ReactNode {
  const whole = reveal(line ? `${file}:${line}` : file);
  const nameStart = Math.max(whole.lastIndexOf("/"), 0);
  // One that is cut down to its first slash would read `//`.
  const folders = whole.slice(0, nameStart).split("/");
  const shown = folders.length > 3 ? ["…", ...folders.slice(-2)] : folders;
  return (
    <span className="path" title={whole}>
      {nameStart > 0 && <span className="one-line folders">{shown.join("/")}</span>}
      <span className="one-line">{whole.slice(nameStart)}</span>
    </span>
  );
}
