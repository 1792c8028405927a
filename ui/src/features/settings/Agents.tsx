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
      {shown.some(({ server, wake }) => wake && (server.isOn || wake.isOn)) && (
        <p className="small">
          With Wake on Send, the idle agent starts and edits files with no prompt from you. Any script on a
          localhost page can send an edit too; pause a project to review first.
        </p>
      )}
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

function Agent({ name, title, isInstalled, server, wake }: AgentSetup): ReactNode {
  const place = isInstalled ? server.file : "Not found";
  const changeWith = (command: typeof api.setWake) => (wanted: boolean) =>
    void attempt(command({ name, wanted }), wanted ? `Restart ${title}` : "Removed");
  return (
    <>
      <div>
        <Setting label={title} note={server.problem?.includes(server.file) ? undefined : place}>
          <Switch label={`Redline in ${title}`} isOn={server.isOn} onChange={changeWith(api.setUpAgent)} />
        </Setting>
        {server.problem && <p className="problem">{sentence(server.problem)}</p>}
      </div>
      {wake && (server.isOn || wake.isOn) && (
        <div className="dependent">
          <Setting label="Wake on Send" note={wake.isOn && wake.consent ? sentence(wake.consent) : wake.file}>
            <Switch label={`Wake ${title} on Send`} isOn={wake.isOn} onChange={changeWith(api.setWake)} />
          </Setting>
          {wake.problem && <p className="problem">{sentence(wake.problem)}</p>}
        </div>
      )}
    </>
  );
}
