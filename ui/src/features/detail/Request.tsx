// What the user asked for.

import { diffWordsWithSpace } from "diff";
import type { ReactNode } from "react";
import type { Details, MoveIntent, Place, Row, StyleChange, TextChange } from "../../api/types";
import { PageText } from "../../components/PageText";
import { Section } from "../../components/Section";
import { reveal } from "../../components/words";
import { Swatch } from "./Swatch";

/** Texts that differ by more are shown whole, which is quicker and reads better. */
const MAX_DIFF_EDITS = 300;

export function Request({ details, row }: { details: Details; row: Row }): ReactNode {
  const { textChange, moveIntent, deleted } = details;
  const styles = details.changes.filter(({ cssValue }) => cssValue.trim());
  return (
    <>
      {styles.length > 0 && <Styles styles={styles} />}
      {textChange && <TextDiff {...textChange} />}
      {moveIntent && <Move {...moveIntent} />}
      {deleted && (
        <Section title="Deletion">
          <p>Remove this element from the source.</p>
          <pre className="quote">
            <del>{reveal(details.element.targetHtml || `<${details.element.tagName}>`)}</del>
          </pre>
        </Section>
      )}
      {row.topic === "selection" && (
        <Section title={row.change}>
          <pre className="quote">{reveal(details.exportMarkdown)}</pre>
        </Section>
      )}
    </>
  );
}

function Styles({ styles }: { styles: StyleChange[] }): ReactNode {
  return (
    <Section title="Styles">
      <dl className="pairs">
        {styles.map(({ cssProperty, cssValue, token }, index) => (
          <div key={index}>
            <dt>
              <PageText>{cssProperty}</PageText>
            </dt>
            <dd className="style-value">
              <span>
                <Swatch value={cssValue} />
                <PageText>{cssValue}</PageText>
              </span>
              {token && <code className="chip">{reveal(token)}</code>}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

function TextDiff({ originalText, newText }: TextChange): ReactNode {
  const [before, after] = [reveal(originalText), reveal(newText)];
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MAX_DIFF_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return (
    <Section title="Text">
      <dl className="pairs narrow text-diff">
        <div>
          <dt>From</dt>
          <dd>
            {parts.map(
              ({ value, added, removed }, key) => !added && (removed ? <del key={key}>{value}</del> : value),
            )}
          </dd>
        </div>
        <div>
          <dt>To</dt>
          <dd>
            {parts.map(
              ({ value, added, removed }, key) => !removed && (added ? <ins key={key}>{value}</ins> : value),
            )}
          </dd>
        </div>
      </dl>
    </Section>
  );
}

function Move({ from, to, visualDelta, interactionMode, layoutPrescription }: MoveIntent): ReactNode {
  const where = ({ placement, parent }: Place): string =>
    `${placement.description} in ${parent.selector ?? parent.name}`;
  const facts = {
    From: where(from),
    To: where(to),
    // In a reorder, the distance dragged is an accident.
    By: interactionMode !== "reorder" && visualDelta && `x ${visualDelta.x}px, y ${visualDelta.y}px`,
    Steps: layoutPrescription?.refactorSteps.join("\n"),
  };
  return (
    <Section title="Move">
      <dl className="pairs narrow">
        {Object.entries(facts).map(
          ([name, fact]) =>
            fact && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  <PageText>{fact}</PageText>
                </dd>
              </div>
            ),
        )}
      </dl>
    </Section>
  );
}
