import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { reveal } from "../../components/words";
import { finish } from "../actions/actions";
import { pageLabel } from "../connection/pageLabel";
import { ProjectControls } from "../connection/Projects";
import { toggleFolded } from "./folding";
import type { Line } from "./lines";

export function Heading({ line }: { line: Exclude<Line, { kind: "row" }> }): ReactNode {
  if (line.kind === "session") {
    return (
      <div className="session-heading small one-line" aria-hidden>
        {pageLabel(line.page)}
      </div>
    );
  }
  if (line.kind === "needsYou") {
    return (
      <div className="heading across" role="gridcell" aria-label="Needs you" data-first>
        <strong className="grow">
          Needs you <span className="needs-count">{line.ids.length.toLocaleString("en")}</span>
        </strong>
        <button className="plain-button" onClick={() => void finish("markSeen", line.ids)}>
          Mark all seen
        </button>
      </div>
    );
  }
  const { project, agentStatus, onlyPage, count, isFolded, top } = line;
  const Chevron = isFolded ? ChevronRight : ChevronDown;
  const page = onlyPage && pageLabel(onlyPage);
  return (
    <div
      className="heading across"
      role="gridcell"
      aria-label={reveal(project.name)}
      data-first={top === 0 || undefined}
    >
      <button
        className="fold across"
        aria-expanded={!isFolded}
        disabled={count === 0}
        title={[project.root, page].filter(Boolean).join("\n")}
        onClick={() => toggleFolded(project.id)}
      >
        <Chevron size={12} strokeWidth={2.5} />
        <strong className="one-line" dir="auto">
          {reveal(project.name)}
        </strong>
        {isFolded && count > 0 && <span className="small">{count.toLocaleString("en")}</span>}
      </button>
      {agentStatus ? (
        <ProjectControls {...agentStatus} />
      ) : (
        <span className="small one-line">{project.root ? page : "Not linked"}</span>
      )}
    </div>
  );
}
