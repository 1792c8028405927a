import { useState, type ReactNode } from "react";
import type { AgentSetup } from "../../api/app-types";
import { api, sentence } from "../../api/commands";
import { useLoaded } from "../../api/live";
import { Section } from "../../components/Section";
import { attempt } from "../actions/actions";
import { Setting, Switch } from "./Setting";

/** A switch for each agent, which puts Redline in its config or takes it out. */
export function Agents(): ReactNode {
  const { data: agents = [], problem } = useLoaded(["agentSetups"], () => api.agentSetups());
  const [showsAll, showAll] = useState(false);
  const shown = agents.filter(({ isInstalled }) => isInstalled || showsAll);
  return (
    <Section title="Agents">
      {problem && <p className="problem">{problem}</p>}
      {shown.map((agent) => (
        <Agent key={agent.name} {...agent} />
      ))}
      {shown.length < agents.length && (
        <Setting
          label={shown.length > 0 ? "Other agents" : "Supported agents"}
          note="Not found on this machine"
        >
          <button className="button" aria-label="Show all agents" onClick={() => showAll(true)}>
            Show
          </button>
        </Setting>
      )}
    </Section>
  );
}

function Agent({ name, title, isInstalled, isSetUp, file, problem }: AgentSetup): ReactNode {
  const place = isInstalled ? file : "Not found";
  function change(wanted: boolean): void {
    void attempt(api.setUpAgent({ name, wanted }), wanted ? `Restart ${title}` : "Removed");
  }
  return (
    <div>
      <Setting label={title} note={problem?.includes(file) ? undefined : place}>
        <Switch label={`Redline in ${title}`} isOn={isSetUp} onChange={change} />
      </Setting>
      {problem && <p className="problem">{sentence(problem)}</p>}
    </div>
  );
}
