import { useState, type ReactNode, type SubmitEvent } from "react";
import { api } from "../../api/commands";
import { attempt } from "../actions/actions";
import "./connection.css";

export function PortField({ port }: { port?: number }): ReactNode {
  const [draft, setDraft] = useState<string>();

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (draft && (await attempt(api.setPort({ port: draft }), `Listening on ${draft}`))) setDraft(undefined);
  }

  return (
    <form className="port-field across" onSubmit={(event) => void submit(event)}>
      <input
        className="field"
        aria-label="Port"
        placeholder="Port"
        inputMode="numeric"
        value={draft ?? port ?? ""}
        onChange={(event) => setDraft(event.target.value)}
      />
      <button className="button" disabled={!draft}>
        Use port
      </button>
    </form>
  );
}
