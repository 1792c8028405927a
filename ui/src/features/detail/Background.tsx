// Where an annotation is, and what has become of it.

import type { ReactNode } from "react";
import type { Details, Scope, Status } from "../../api/types";
import { Age } from "../../components/Age";
import { PageText } from "../../components/PageText";
import { Path } from "../../components/Path";
import { Section } from "../../components/Section";
import { reveal } from "../../components/words";

/** Frameworks wrap a page in dozens of components of their own; the nearest ones are the user's. */
const FRAMES_UNFOLDED = 5;
const STATUSES: Record<Status, string> = {
  pending: "Reopened",
  acknowledged: "Taken",
  resolved: "Resolved",
  dismissed: "Dismissed",
};
const SCOPES: Record<Scope, string> = { instance: "This use only", component: "Every use of the component" };

export function Subject({ details }: { details: Details }): ReactNode {
  const { element, source, scope, callSite, instances = 1, textSource, page } = details;
  return (
    <Section title="Element">
      <p className="across">
        <code className="chip one-line">{reveal(`<${element.tagName}>`)}</code>
        <span className="across small">
          {source ? <Path file={source.fileName} line={source.lineNumber} /> : "No source file"}
        </span>
      </p>
      {page && (
        <p className="small one-line">
          <PageText>{page.path}</PageText> at {page.viewport.width} × {page.viewport.height},{" "}
          {page.colorScheme}
        </p>
      )}
      {scope && <p className="small">{SCOPES[scope]}</p>}
      {callSite && (
        <p className="small across">
          <span className="lead">{instances > 1 ? `One of ${instances}, used in` : "Used in"}</span>
          <Path file={callSite} />
        </p>
      )}
      {textSource && (
        <p className="small across" title={textSource.key && reveal(textSource.key)}>
          <span className="lead">Text in</span>
          <Path file={textSource.fileName} line={textSource.lineNumber} />
        </p>
      )}
    </Section>
  );
}

export function History({ details: { reactStack, history } }: { details: Details }): ReactNode {
  const frames = reactStack.map(({ name, file, line }, index) => (
    <li key={index} className="frame across">
      <span className="one-line">
        <PageText>{name}</PageText>
      </span>
      <span className="across small">{file && <Path file={file} line={line} />}</span>
    </li>
  ));
  return (
    <>
      {frames.length > 0 && (
        <Section title="Component stack">
          <ol className="tight">{frames.slice(0, FRAMES_UNFOLDED)}</ol>
          {frames.length > FRAMES_UNFOLDED && (
            <details>
              <summary className="small">{frames.length - FRAMES_UNFOLDED} more</summary>
              <ol className="tight">{frames.slice(FRAMES_UNFOLDED)}</ol>
            </details>
          )}
        </Section>
      )}
      <Section title="History">
        <ol className="tight">
          {history.map(({ status, by, at, note }, index) => (
            <li key={index}>
              <div className="across">
                <span className="one-line grow">
                  {index === 0 ? "Sent" : STATUSES[status]}{" "}
                  <span className="small">by {by === "user" ? "you" : by}</span>
                </span>
                <Age of={at} />
              </div>
              {note && (
                <p className="note small">
                  <PageText>{note}</PageText>
                </p>
              )}
            </li>
          ))}
        </ol>
      </Section>
    </>
  );
}
