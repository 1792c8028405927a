// What the user asked for, beside what the page has measured of it.

import type { ReactNode } from "react";
import type { Background, Details, Observed, Row, TextChange } from "../../api/types";
import { Marked } from "../../components/Marked";
import { PageText } from "../../components/PageText";
import { Section } from "../../components/Section";
import { wordDiff } from "../../components/wordDiff";
import { reveal } from "../../components/words";
import { Swatch } from "./Swatch";

type Props = { details: Details; row: Row; background: Background; observed: Observed[] };

export function Request({ details, row, background: { before, selection }, observed }: Props): ReactNode {
  const { textChange, moveIntent } = details;
  const styles = details.changes.filter(({ cssValue }) => cssValue.trim());
  const now = (property: string): string | undefined =>
    observed.find((one) => one.property === property)?.now;
  const [move, deletion, selected] = ["move", "deletion", "selection"].map((topic) =>
    row.changes.find((change) => change.topic === topic),
  );
  const steps = moveIntent?.layoutPrescription?.refactorSteps.join("\n");
  return (
    <>
      {styles.length > 0 && (
        <Section title="Styles">
          <dl className="pairs">
            {styles.map(({ cssProperty, cssValue, token }, index) => (
              <Pair key={index} name={cssProperty}>
                <Style before={before[cssProperty]} asked={cssValue} now={now(cssProperty)} token={token} />
              </Pair>
            ))}
          </dl>
        </Section>
      )}
      {textChange && <TextDiff {...textChange} now={now("text")} />}
      {move && (
        <Section title="Move">
          <dl className="pairs narrow">
            <Words name="From" text={move.before} />
            <Words name={move.before ? "To" : "By"} text={move.asked} />
            <Words name="Now" text={now("place")} />
            <Words name="Steps" text={steps} />
          </dl>
        </Section>
      )}
      {deletion && (
        <Section title="Deletion">
          <p>
            {details.deleted ? "Remove this element from the source." : "Bring this deleted element back."}
          </p>
        </Section>
      )}
      {selection.length > (selected ? 0 : 1) && (
        <Section title={selected?.asked ?? "Selected elements"}>
          <dl className="pairs">
            {selection.map(({ component, text }, index) => (
              <Pair key={index} name={component}>
                <PageText>{text}</PageText>
              </Pair>
            ))}
          </dl>
        </Section>
      )}
    </>
  );
}

function Pair({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>
        <PageText>{name}</PageText>
      </dt>
      <dd dir="auto">{children}</dd>
    </div>
  );
}

function Words({ name, text }: { name: string; text?: string | null }): ReactNode {
  return text && <Pair name={name}>{reveal(text)}</Pair>;
}

type StyleProps = { before?: string; asked: string; now?: string; token?: string };

function Style({ before, asked, now, token }: StyleProps): ReactNode {
  return (
    <>
      <div className="style-value">
        <span>
          {before && before !== asked && (
            <>
              <Value>{before}</Value> →{" "}
            </>
          )}
          <Value>{asked}</Value>
        </span>
        {token && <code className="chip">{reveal(token)}</code>}
      </div>
      {now !== undefined && (
        <div className="measured small">
          The page has <Value>{now}</Value>
        </div>
      )}
    </>
  );
}

function Value({ children }: { children: string }): ReactNode {
  return (
    <span className="value">
      <Swatch value={children} />
      <PageText>{children}</PageText>
    </span>
  );
}

function TextDiff({ originalText, newText, now }: TextChange & { now?: string }): ReactNode {
  const [before, after] = wordDiff(reveal(originalText), reveal(newText));
  return (
    <Section title="Text">
      <dl className="pairs narrow text-diff">
        <Pair name="From">
          <Marked pieces={before} as="del" />
        </Pair>
        <Pair name="To">
          <Marked pieces={after} as="ins" />
        </Pair>
        <Words name="Now" text={now} />
      </dl>
    </Section>
  );
}
