import { useQuery } from "@tanstack/react-query";
import { ChevronDown, Copy } from "lucide-react";
import type { ReactNode } from "react";
import type { AgentForm } from "../../api/app-types";
import { api } from "../../api/commands";
import { Menu } from "../../components/Menu";
import { attempt } from "../actions/actions";
import { hint } from "../keys/intents";
import { useIntents } from "../keys/useIntents";
import "./config.css";

function copy(agent?: AgentForm): void {
  void attempt(api.copyConfig({ agent: agent?.name }), agent ? `Copied for ${agent.title}` : "Copied");
}

export function CopyConfig(): ReactNode {
  const { data: agents = [] } = useQuery({
    queryKey: ["agents"],
    queryFn: () => api.agentForms(),
    staleTime: "static",
  });
  useIntents({ copyConfig: () => copy() });
  return (
    <div className="split-button">
      <button className="button" title={hint("copyConfig")} onClick={() => copy()}>
        <Copy size={13} />
        Copy MCP config
      </button>
      <Menu
        side="top"
        heading="Copy the config for"
        groups={[agents.map((agent) => ({ label: agent.title, onSelect: () => copy(agent) }))]}
        trigger={
          <button className="button" aria-label="Choose an agent's form of the config">
            <ChevronDown size={13} />
          </button>
        }
      />
    </div>
  );
}
