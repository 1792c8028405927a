import type { ReactNode } from "react";
import type { Overview } from "../../api/types";
import { reveal } from "../../components/words";
import "./connection.css";

/** It is green only if no project's work lacks an agent. */
export function AgentStatus({ overview, onClick }: { overview: Overview; onClick: () => void }): ReactNode {
  const names = [...new Set(overview.agents.map(({ name }) => name))].join(", ");
  const [lacking, ...more] = overview.projects.filter(({ open, state }) => open > 0 && state === "absent");
  let words = names || "No agent connected";
  if (names && lacking)
    words = `No agent in ${more.length > 0 ? `${more.length + 1} projects` : reveal(lacking.project.name)}`;
  return (
    <button
      className="plain-button agent-status"
      aria-label={`Connections: ${words}`}
      data-connected={words === names || undefined}
      onClick={onClick}
    >
      <span className="one-line">{words}</span>
    </button>
  );
}
