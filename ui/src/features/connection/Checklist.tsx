import { CircleCheck, CircleDashed, Copy } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../../api/commands";
import type { Overview } from "../../api/types";
import { PageText } from "../../components/PageText";
import { attempt } from "../actions/actions";
import "./connection.css";
import { pageLabel } from "./pageLabel";

type Props = {
  address: string;
  snippet: string;
  overview: Overview;
  onSetUp: () => void;
  children: ReactNode;
};

/** Each link from page to agent, with the fix for one that is missing. */
export function Checklist({ address, snippet, overview, onSetUp, children }: Props): ReactNode {
  const { unfinished, lastPage, agents } = overview;
  return (
    <div className="checklist scroller">
      {unfinished === 0 && (
        <div>
          <h2>{lastPage ? "Nothing waiting" : "Welcome to Redline"}</h2>
          <p className="small">Edits appear here when you press Send in the made-refine overlay.</p>
        </div>
      )}
      <ol aria-label="Checklist" aria-live="polite">
        <Step isMet title="Redline is running">
          <p className="small">{address}</p>
        </Step>
        <Step isMet={!!lastPage} title={lastPage ? "Browser seen" : "No browser seen yet"}>
          {lastPage ? (
            <p className="small">{pageLabel(lastPage)}</p>
          ) : (
            <>
              <p className="small">
                Run <code>redline init</code> in your app&rsquo;s folder, or add this to its page&rsquo;s
                head. Then send an edit.
              </p>
              <div className="snippet across">
                <code className="grow">{snippet}</code>
                <button
                  className="plain-button"
                  aria-label="Copy the script tag"
                  onClick={() => void attempt(api.copyText({ text: snippet }), "Copied the script tag")}
                >
                  <Copy size={13} />
                </button>
              </div>
            </>
          )}
        </Step>
        <Step isMet={agents.length > 0} title={agents.length > 0 ? "Agent connected" : "No agent connected"}>
          {agents.length === 0 && (
            <div className="across">
              <p className="small grow">
                Add Redline to your agent, then start the agent in your project&rsquo;s folder.
              </p>
              <button className="button" aria-label="Set up agents" onClick={onSetUp}>
                Set up…
              </button>
            </div>
          )}
          {agents.map(({ name, project, working }, index) => (
            <p key={index} className="small">
              {name} · {working && "working "}
              {project ? <PageText>{`in ${project}`}</PageText> : "no project yet"}
            </p>
          ))}
        </Step>
      </ol>
      {children}
    </div>
  );
}

function Step({ isMet, title, children }: { isMet: boolean; title: string; children: ReactNode }): ReactNode {
  const Icon = isMet ? CircleCheck : CircleDashed;
  return (
    <li className="step" data-met={isMet}>
      <Icon size={16} />
      <div className="down grow">
        <h3>{title}</h3>
        {children}
      </div>
    </li>
  );
}
