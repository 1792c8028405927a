import type { ReactNode } from "react";
import type { Editor, Preferences } from "../../api/app-types";
import { api } from "../../api/commands";
import { useLoaded } from "../../api/live";
import { Screen } from "../../components/Screen";
import { Section } from "../../components/Section";
import { Segments } from "../../components/Segments";
import { attempt } from "../actions/actions";
import { PortField } from "../connection/PortField";
import { hint, INTENTS } from "../keys/intents";
import { Agents } from "./Agents";
import { CommandLine } from "./CommandLine";
import { Setting, Switch } from "./Setting";
import "./settings.css";
import { ShortcutField } from "./ShortcutField";

const EDITORS: { value: Editor; label: string }[] = [
  { value: "vscode", label: "VS Code" },
  { value: "cursor", label: "Cursor" },
  { value: "zed", label: "Zed" },
  { value: "system", label: "System" },
];

type Props = { port?: number; allowed: string[]; onBack: () => void };

export function Settings({ port, allowed, onBack }: Props): ReactNode {
  const { data: preferences, problem } = useLoaded(["preferences"], () => api.preferences());
  return (
    <Screen title="Settings" onBack={onBack}>
      {problem && (
        <p className="section problem" role="alert">
          {problem}
        </p>
      )}
      <Agents />
      {preferences && <General {...preferences} port={port} />}
      {allowed.length > 0 && (
        <Section title="Allowed besides localhost">
          {allowed.map((origin) => (
            <Setting key={origin} label={origin}>
              <button
                className="button"
                aria-label={`Remove ${origin}`}
                onClick={() => void attempt(api.setAllowed({ origin, allowed: false }))}
              >
                Remove
              </button>
            </Setting>
          ))}
        </Section>
      )}
      <Section title="Keys">
        <ul className="keys">
          {INTENTS.map(
            ([intent, { label }]) =>
              label && (
                <li key={intent}>
                  {label} <kbd>{hint(intent)}</kbd>
                </li>
              ),
          )}
        </ul>
      </Section>
    </Screen>
  );
}

function General(props: Preferences & { port?: number }): ReactNode {
  const { editor, shortcut, shortcutWorks, launchAtLogin, notifications, pictures, port, portIsOverridden } =
    props;
  const portNote = portIsOverridden
    ? "REDLINE_PORT wins at the next start"
    : "A change needs redline init again";
  return (
    <>
      <Section title="General">
        <Setting label="Launch at login">
          <Switch
            label="Launch at login"
            isOn={launchAtLogin}
            onChange={(launch) => void attempt(api.setLaunchAtLogin({ launch }))}
          />
        </Setting>
        <Setting label="Notifications" note="When an edit needs you">
          <Switch
            label="Notifications"
            isOn={notifications}
            onChange={(wanted) => void attempt(api.setNotifications({ wanted }))}
          />
        </Setting>
        <Setting label="Pictures" note="Of each edit, before and after">
          <Switch
            label="Pictures"
            isOn={pictures}
            onChange={(wanted) => void attempt(api.setPictures({ wanted }))}
          />
        </Setting>
        <Setting
          label="Shortcut"
          note={shortcutWorks ? "Shows this window from any app" : "It is taken. Choose another"}
        >
          <ShortcutField shortcut={shortcut} />
        </Setting>
        <Setting label="Port" note={portNote}>
          <PortField port={port} />
        </Setting>
        <CommandLine />
      </Section>
      <Section title="Open files in">
        <Segments
          label="Editor"
          options={EDITORS}
          value={editor}
          onChange={(editor) => void attempt(api.setEditor({ editor }))}
        />
      </Section>
    </>
  );
}
