import type { ReactNode } from "react";
import type { ConnectedAgent } from "../../api/types";
import "./connection.css";

export function AgentStatus({
  agents,
  onClick,
}: {
  agents: ConnectedAgent[];
  onClick: () => void;
}): ReactNode {
  const names = [...new Set(agents.map(({ name }) => name))].join(", ") || "No agent connected";
  return (
    <button
      className="plain-button agent-status"
      aria-label={`Connections: ${names}`}
      data-connected={agents.length > 0 || undefined}
      onClick={onClick}
    >
      <span className="one-line">{names}</span>
    </button>
  );
}
