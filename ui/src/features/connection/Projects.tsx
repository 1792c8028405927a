import { ChevronsUpDown, Pause } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../../api/commands";
import type { AgentState, AgentStatus } from "../../api/types";
import { Menu, type MenuItem } from "../../components/Menu";
import { PageText } from "../../components/PageText";
import { attempt } from "../actions/actions";
import "./projects.css";

const STATES: Record<AgentState, string> = {
  working: "is working",
  woken: "was woken",
  listening: "is listening",
  idle: "is idle",
  absent: "No agent",
};

/** Who attends to each project. */
export function Projects({ projects }: { projects: AgentStatus[] }): ReactNode {
  // By name, so that no button moves under the pointer when an edit arrives.
  const sorted = projects.toSorted(
    ({ project: one }, { project: other }) =>
      one.name.localeCompare(other.name) || one.id.localeCompare(other.id),
  );
  return (
    <ul className="projects" aria-label="Projects" hidden={projects.length === 0}>
      {sorted.map((agentStatus) => (
        <li key={agentStatus.project.id} className="across">
          <strong className="one-line" title={agentStatus.project.root ?? undefined}>
            <PageText>{agentStatus.project.name}</PageText>
          </strong>
          <ProjectControls {...agentStatus} />
        </li>
      ))}
    </ul>
  );
}

/** What its agent is doing, and the user's say in that. */
export function ProjectControls(agentStatus: AgentStatus): ReactNode {
  const { project, open, paused, state, agent, listeners } = agentStatus;
  const setPaused = (): void => void attempt(api.setPaused({ project: project.id, paused: !paused }));
  return (
    <div className="project-controls across grow">
      <span className="agent-state small one-line" data-state={paused ? "paused" : state}>
        {paused && "Paused · "}
        {agent} {STATES[state]}
      </span>
      {listeners.length > 1 && <ListenerMenu {...agentStatus} />}
      {!paused && open > 0 && (state === "idle" || state === "woken") && (
        <button className="button" onClick={() => void attempt(api.copyPrompt(), "Paste it to your agent")}>
          Copy prompt
        </button>
      )}
      <button
        className={paused ? "button" : "plain-button"}
        aria-label={`${paused ? "Resume" : "Pause"} ${project.name}`}
        title={paused ? undefined : "Hold its edits back for review"}
        onClick={setPaused}
      >
        {paused ? "Resume" : <Pause size={12} fill="currentColor" strokeWidth={0} />}
      </button>
    </div>
  );
}

function ListenerMenu({ project, listeners }: AgentStatus): ReactNode {
  const choice = (label: string, id: string | null, isChecked: boolean): MenuItem => ({
    label,
    isChecked,
    onSelect: (): void => void attempt(api.pickListener({ project: project.id, id })),
  });
  const agents = listeners.map(({ id, name, pid, picked }) => choice(`${name}, process ${pid}`, id, picked));
  return (
    <Menu
      side="top"
      heading="Give its edits to"
      trigger={
        <button
          className="plain-button listeners"
          aria-label={`${listeners.length} listening in ${project.name}`}
        >
          {listeners.length} listening <ChevronsUpDown size={11} />
        </button>
      }
      groups={[[choice("The newest", null, !listeners.some(({ picked }) => picked))], agents]}
    />
  );
}
