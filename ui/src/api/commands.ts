// The app's commands. This is the only file that imports Tauri.

import { Channel, invoke, type InvokeArgs } from "@tauri-apps/api/core";
import type {
  AgentForm,
  AgentSetup,
  CommandLinePlace,
  Condition,
  Editor,
  Preferences,
  Signal,
  Verb,
} from "./app-types";
import type {
  Activity,
  AnnotationId,
  Details,
  Overview,
  Period,
  ProjectGroup,
  ProjectId,
  Resolution,
  Row,
  Shelf,
} from "./types";

function command<Args extends InvokeArgs | void = void, Answer = void>(
  name: string,
): (args: Args) => Promise<Answer> {
  return (args) => invoke(name, args ?? {});
}

type Ids = { ids: AnnotationId[] };

export const api = {
  overview: command<void, Overview>("overview"),
  outline: command<{ shelf: Shelf; search: string }, ProjectGroup[]>("outline"),
  rows: command<Ids, Row[]>("rows"),
  details: command<{ id: AnnotationId }, Details>("details"),
  resolution: command<{ id: AnnotationId }, Resolution | null>("resolution"),
  activity: command<{ period: Period }, Activity>("activity"),
  apply: command<Ids & { verb: Verb }, AnnotationId[]>("apply"),
  reply: command<{ id: AnnotationId; message: string }>("reply"),
  undoDismissal: command<Ids>("undo_dismissal"),
  copyMarkdown: command<Ids>("copy_markdown"),
  openInEditor: command<{ id: AnnotationId }>("open_in_editor"),
  setAllowed: command<{ origin: string; allowed: boolean }>("set_allowed"),
  forgetRefusal: command<{ origin: string }>("forget_refusal"),
  link: command<{ origin: string; folder: string }, string>("link"),
  setPaused: command<{ project: ProjectId; paused: boolean }>("set_paused"),
  pickListener: command<{ project: ProjectId; id: string | null }>("pick_listener"),
  copyPrompt: command("copy_prompt"),
  resize: command<{ height: number }>("resize"),
  hide: command("hide"),
  quit: command("quit"),
  condition: command<void, Condition>("condition"),
  retry: command<void, boolean>("retry"),
  setPort: command<{ port: string }>("set_port"),
  agentForms: command<void, AgentForm[]>("agent_forms"),
  agentSetups: command<void, AgentSetup[]>("agent_setups"),
  setUpAgent: command<{ name: string; wanted: boolean }>("set_up_agent"),
  setWake: command<{ name: string; wanted: boolean }>("set_wake"),
  commandLinePlace: command<void, CommandLinePlace | null>("command_line_place"),
  installCommandLine: command("install_command_line"),
  copyConfig: command<{ agent?: string }>("copy_config"),
  copyText: command<{ text: string }>("copy_text"),
  chooseFolder: command<void, string | null>("choose_folder"),
  preferences: command<void, Preferences>("preferences"),
  setEditor: command<{ editor: Editor }>("set_editor"),
  setShortcut: command<{ shortcut: string }>("set_shortcut"),
  setLaunchAtLogin: command<{ launch: boolean }>("set_launch_at_login"),
  setNotifications: command<{ wanted: boolean }>("set_notifications"),
};

export function subscribe(listener: (signal: Signal) => void): Promise<void> {
  return invoke("subscribe", { page: new Channel<Signal>(listener) });
}

/** A failure as a sentence. Messages that the command line shares start in lower case. */
export function sentence(failure: unknown): string {
  const text = String(failure instanceof Object && "message" in failure ? failure.message : failure);
  return text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}
