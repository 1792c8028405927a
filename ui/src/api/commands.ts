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
  Background,
  Correction,
  Details,
  Outline,
  Overview,
  Period,
  Picture,
  PictureData,
  ProjectId,
  Row,
  StatusFilter,
} from "./types";

function command<Args extends InvokeArgs | void = void, Answer = void>(
  name: string,
): (args: Args) => Promise<Answer> {
  return (args) => invoke(name, args ?? {});
}

type Ids = { ids: AnnotationId[] };

export const api = {
  overview: command<void, Overview>("overview"),
  outline: command<{ filter: StatusFilter; search: string }, Outline>("outline"),
  rows: command<Ids, Row[]>("rows"),
  details: command<{ id: AnnotationId }, Details>("details"),
  background: command<{ id: AnnotationId }, Background>("background"),
  picture: command<{ id: Picture["id"] }, PictureData | null>("picture"),
  activity: command<{ period: Period }, Activity>("activity"),
  apply: command<Ids & { verb: Verb }, AnnotationId[]>("apply"),
  reply: command<{ id: AnnotationId; message: string; attachments: PictureData[] }>("reply"),
  correct: command<{ id: AnnotationId; correction: Correction }, AnnotationId>("correct"),
  setSeen: command<Ids & { isSeen: boolean }, AnnotationId[]>("set_seen"),
  undoClosing: command<Ids>("undo_closing"),
  chooseAttachments: command<void, PictureData[]>("choose_attachments"),
  setTakesDrops: command<{ wanted: boolean }>("set_takes_drops"),
  keepDrafts: command<{ drafts: object }>("keep_drafts"),
  drafts: command<void, object | null>("drafts"),
  copyMarkdown: command<Ids>("copy_markdown"),
  openInEditor: command<{ id: AnnotationId }>("open_in_editor"),
  setAllowed: command<{ origin: string; allowed: boolean }>("set_allowed"),
  forgetRefusal: command<{ origin: string }>("forget_refusal"),
  link: command<{ origin: string; folder: string }, string>("link"),
  setPaused: command<{ project: ProjectId; paused: boolean }>("set_paused"),
  pickListener: command<{ project: ProjectId; id: string | null }>("pick_listener"),
  copyPrompt: command("copy_prompt"),
  ready: command("ready"),
  painted: command("painted"),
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
  setPictures: command<{ wanted: boolean }>("set_pictures"),
};

export async function scaleAttachment(file: Blob): Promise<PictureData> {
  return invoke("scale_attachment", await file.arrayBuffer());
}

export function subscribe(listener: (signal: Signal) => void): Promise<void> {
  return invoke("subscribe", { page: new Channel<Signal>(listener) });
}

/** A failure as a sentence. Messages that the command line shares start in lower case. */
export function sentence(failure: unknown): string {
  const text = String(failure instanceof Object && "message" in failure ? failure.message : failure);
  return text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}
