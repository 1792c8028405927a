import { useState, type ReactNode, type SubmitEvent } from "react";
import { api, sentence } from "../../api/commands";
import type { UnlinkedPage } from "../../api/types";
import { Screen } from "../../components/Screen";
import { Section } from "../../components/Section";
import { attempt, confirm } from "../actions/actions";

/** `page` is undefined once something else has linked it. */
export function LinkFolder({ page, onBack }: { page?: UnlinkedPage; onBack: () => void }): ReactNode {
  const [folder, setFolder] = useState("");

  async function link(event: SubmitEvent, origin: string): Promise<void> {
    event.preventDefault();
    const linking = api.link({ origin, folder: folder.trim() }).then((project) => {
      confirm(`Linked to ${project}`);
      onBack();
    });
    await attempt(linking);
  }

  async function choose(): Promise<void> {
    const chosen = await api.chooseFolder();
    if (chosen) setFolder(chosen);
  }

  return (
    <Screen title="Link to a folder" onBack={onBack}>
      {page ? (
        <form className="link-form" onSubmit={(event) => void link(event, page.origin)}>
          <Section title="Page">
            <p>{page.origin}</p>
            <p className="small">{sentence(page.because)}</p>
          </Section>
          <Section title="The folder that holds its app">
            <div className="across">
              <input
                className="field grow"
                aria-label="Folder"
                placeholder="~/code/my-app"
                spellCheck={false}
                autoCorrect="off"
                autoFocus
                value={folder}
                onChange={(event) => setFolder(event.target.value)}
              />
              <button className="button" type="button" onClick={() => void choose()}>
                Choose…
              </button>
              <button className="button primary" disabled={!folder.trim()}>
                Link
              </button>
            </div>
            <p className="small">What the page has sent goes to that project&rsquo;s agent.</p>
          </Section>
        </form>
      ) : (
        <p className="section">This page has a project now.</p>
      )}
    </Screen>
  );
}
