// What the agent said when it resolved an annotation, and what the page measured.

import type { ReactNode } from "react";
import type { FileDiff, Observed, Resolution, Verdict } from "../../api/types";
import { PageText } from "../../components/PageText";
import { Path } from "../../components/Path";
import { count, reveal } from "../../components/words";
import { isDoubtful, verdictStanding } from "../review/StatusTag";
import "./evidence.css";
import { Swatch } from "./Swatch";

const HEADLINES: Record<Verdict, string> = {
  matched: "The page shows this change",
  partial: "The page differs from what you asked",
  not_found: "The page does not show this change",
  unknown: "Only the agent’s word",
};

const SOURCE_HEADLINES: Record<Verdict, string> = {
  ...HEADLINES,
  matched: "The source had this change",
  partial: "The source lacked some of this change",
  not_found: "The source lacked this change",
};

/** `ownFile` is the one that holds the element. */
type Props = { resolution: Resolution; ownFile?: string; onReopen: () => void };

export function Evidence({ resolution: { message, evidence, diffs }, ownFile, onReopen }: Props): ReactNode {
  const { verdict, files, missing, note, observed = [], alsoChanged = 0, errors = [] } = evidence;
  const isFromSource = evidence.observed === undefined;
  const { icon: Icon, tone } = verdictStanding(verdict, isFromSource);
  // A broken page's line ends with its first error, which is shown with the others.
  const faults = missing.map((line) => (errors[0] ? line.replace(`: ${errors[0]}`, "") : line));
  const ownFirst = diffs.toSorted(
    (one, other) => Number(other.file === ownFile) - Number(one.file === ownFile),
  );
  const withoutDiff = files.filter((file) => !diffs.some((diff) => diff.file === file));
  return (
    <section className="evidence down" aria-label="Evidence" data-tone={tone}>
      <div className="across">
        <Icon size={14} strokeWidth={2.5} />
        <h2 className="grow">{(isFromSource ? SOURCE_HEADLINES : HEADLINES)[verdict]}</h2>
        {isDoubtful(verdict) && (
          <button className="button" onClick={onReopen}>
            Reopen
          </button>
        )}
      </div>
      {missing.length > 0 && (
        <ul className="tight missing" aria-label="Missing">
          {faults.map((line, index) => (
            <li key={index}>
              {isFromSource && <span className="small">Missing </span>}
              <PageText>{line}</PageText>
            </li>
          ))}
        </ul>
      )}
      {note && <p className="small">{note}</p>}
      {isFromSource && verdict !== "unknown" && (
        <p className="small">An earlier Redline read the source for this, and did not measure the page.</p>
      )}
      {observed.length > 0 && <Measurements observed={observed} />}
      {alsoChanged > 0 && (
        <p className="small">{count(alsoChanged, "other element")} changed in the same way.</p>
      )}
      {errors.length > 0 && <Errors errors={errors} />}
      {message && (
        <p className="message">
          <strong className="small">Agent</strong>
          <PageText>{message}</PageText>
        </p>
      )}
      {files.length > 0 && (
        <h3 className="small">{count(files.length, "file")} changed since you sent this</h3>
      )}
      {ownFirst.map((diff) => (
        <Diff key={diff.file} {...diff} />
      ))}
      {withoutDiff.map((file) => (
        <p key={file} className="across small">
          <Path file={file} />
        </p>
      ))}
      {files.length === 0 && verdict !== "unknown" && (
        <p className="small">No changed source file was found.</p>
      )}
    </section>
  );
}

function Measurements({ observed }: { observed: Observed[] }): ReactNode {
  return (
    <dl className="pairs measurements" aria-label="Measured in the page">
      {observed.map(({ property, before, asked, now }, index) => (
        <div key={index}>
          <dt>
            <PageText>{property}</PageText>
          </dt>
          <dd>
            {before !== null && (
              <>
                <Value>{before}</Value> →{" "}
              </>
            )}
            <Value>{asked}</Value>
            <div className="small">
              now <Value>{now}</Value>
            </div>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Value({ children }: { children: string }): ReactNode {
  return (
    <span className="measured-value">
      <Swatch value={children} />
      <PageText>{children}</PageText>
    </span>
  );
}

function Errors({ errors }: { errors: string[] }): ReactNode {
  return (
    <div className="tight page-errors">
      <strong className="small">{count(errors.length, "new error")} in the page</strong>
      {errors.map((error, index) => (
        <pre key={index} className="quote">
          {reveal(error)}
        </pre>
      ))}
    </div>
  );
}

function Diff({ file, hunks }: FileDiff): ReactNode {
  const lines = hunks.split("\n");
  const code = lines.filter((line) => !line.startsWith("@@") && line.slice(1).trim());
  // The window is narrow, and JSX is deep.
  const indent = Math.min(...code.map((line) => line.slice(1).search(/\S/)));
  const firstLine = Number(/\+(\d+)/.exec(hunks)?.[1]);
  return (
    <figure className="diff" aria-label={`Changes to ${reveal(file)}`}>
      <figcaption className="across small">
        <Path file={file} line={firstLine} />
      </figcaption>
      {lines.map((line, index) => {
        if (line.startsWith("@@")) {
          return index > 0 && <span key={index}>⋯ {/\d+ more lines/.exec(line)}</span>;
        }
        const Tag = ({ "+": "ins", "-": "del" } as const)[line.charAt(0)] ?? "span";
        return (
          <Tag key={index} data-sign={line.charAt(0)}>
            {reveal(line.slice(1 + indent).replaceAll("\t", "  "))}
          </Tag>
        );
      })}
    </figure>
  );
}
