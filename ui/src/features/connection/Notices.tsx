import { ShieldAlert, TriangleAlert, Unlink, X } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../../api/commands";
import type { Overview } from "../../api/types";
import { count } from "../../components/words";
import { attempt } from "../actions/actions";
import "./connection.css";

type Props = { overview: Overview; onLink: (origin: string) => void };

/** It stands below the list, so that a new notice moves no row, and is one notice high. */
export function NoticeBar({ overview, onLink, onShowAll }: Props & { onShowAll: () => void }): ReactNode {
  const pages = overview.unlinked.length + overview.refused.length;
  if (pages <= 1) return <Notices overview={overview} onLink={onLink} />;
  return (
    <div className="notices">
      <div className="bar">
        <TriangleAlert size={14} />
        <p className="grow">{pages} pages are refused or have no project</p>
        <button className="button" onClick={onShowAll}>
          Review…
        </button>
      </div>
    </div>
  );
}

/** Pages that need the user. */
export function Notices({ overview: { unlinked, refused }, onLink }: Props): ReactNode {
  return (
    <ul className="notices" aria-label="Pages that need you" aria-live="polite">
      {unlinked.map(({ origin, open }) => (
        <li key={origin} className="bar">
          <Unlink size={14} />
          <div className="grow">
            <p>{origin}</p>
            <p className="small">
              {open > 0
                ? `${count(open, "annotation waits", "annotations wait")} for a project`
                : "Has no project"}
            </p>
          </div>
          <button className="button" aria-label={`Link ${origin}`} onClick={() => onLink(origin)}>
            Link…
          </button>
        </li>
      ))}
      {refused.map(({ origin, canAllow }) => (
        <li key={`refused ${origin}`} className="bar">
          <ShieldAlert size={14} />
          <div className="grow">
            <p>{canAllow ? origin : "A page with no address"}</p>
            <p className="small">
              {canAllow
                ? "Refused. Allow it only if it is yours."
                : "Refused. Serve it from localhost, not from a file."}
            </p>
          </div>
          {canAllow && (
            <button
              className="button"
              aria-label={`Allow ${origin}`}
              onClick={() =>
                void attempt(api.setAllowed({ origin, allowed: true }), "Allowed. Reload the page")
              }
            >
              Allow
            </button>
          )}
          <button
            className="plain-button"
            aria-label={`Ignore ${origin}`}
            onClick={() => void attempt(api.forgetRefusal({ origin }))}
          >
            <X size={14} />
          </button>
        </li>
      ))}
    </ul>
  );
}
