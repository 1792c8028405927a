import type { ReactNode } from "react";
import { api } from "../../api/commands";
import { useLoaded } from "../../api/live";
import { attempt } from "../actions/actions";
import { Setting } from "./Setting";

export function CommandLine(): ReactNode {
  const { data: place } = useLoaded(["commandLine"], () => api.commandLinePlace());
  const note = place
    ? `In ${place.folder}${place.isOnPath ? "" : ", which must be on your PATH"}`
    : "For redline init and redline doctor";
  return (
    <Setting label="Command line tool" note={note}>
      {place ? (
        <p className="small">Installed</p>
      ) : (
        <button
          className="button"
          aria-label="Install command line tool"
          onClick={() => void attempt(api.installCommandLine(), "Installed")}
        >
          Install
        </button>
      )}
    </Setting>
  );
}
