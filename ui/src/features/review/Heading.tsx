import type { ReactNode } from "react";
import { PageText } from "../../components/PageText";
import { pageLabel } from "../connection/pageLabel";
import type { Line } from "./lines";

/** Screen readers skip it: each row's label names its project. */
export function Heading({ line }: { line: Exclude<Line, { kind: "row" }> }): ReactNode {
  if (line.kind === "session") {
    return (
      <div className="session-heading small one-line" aria-hidden>
        {pageLabel(line.page)}
      </div>
    );
  }
  const { project, onlyPage, top } = line;
  return (
    <div className="project-heading across" data-first={top === 0 || undefined} aria-hidden>
      <strong className="one-line" title={project.root ?? undefined}>
        <PageText>{project.name}</PageText>
      </strong>
      <span className="small one-line">{!project.root ? "Not linked" : onlyPage && pageLabel(onlyPage)}</span>
    </div>
  );
}
