// The source files that changed between an annotation's arrival and its resolution.

import type { ReactNode } from "react";
import type { FileDiff } from "../../api/types";
import { Marked } from "../../components/Marked";
import { Path } from "../../components/Path";
import { Section } from "../../components/Section";
import { wordDiff, type Piece } from "../../components/wordDiff";
import { count, reveal } from "../../components/words";
import "./evidence.css";

/** `ownFile` is the one that holds the element. */
type Props = { title?: string; files: string[]; diffs: FileDiff[]; ownFile?: string };

export function Diffs({ title, files, diffs, ownFile }: Props): ReactNode {
  if (files.length === 0) return null;
  const ownFirst = diffs.toSorted(
    (one, other) => Number(other.file === ownFile) - Number(one.file === ownFile),
  );
  const withoutDiff = files.filter((file) => !diffs.some((diff) => diff.file === file));
  return (
    <Section title={title ?? `${count(files.length, "file")} changed since you sent this`}>
      {ownFirst.map((diff, place) => (
        <Diff key={diff.file} {...diff} isOpen={place === 0} />
      ))}
      {withoutDiff.map((file) => (
        <p key={file} className="across small">
          <Path file={file} />
        </p>
      ))}
    </Section>
  );
}

function Diff({ file, hunks, isOpen }: FileDiff & { isOpen: boolean }): ReactNode {
  const lines = hunks.split("\n");
  const code = lines.filter((line) => !line.startsWith("@@") && line.slice(1).trim());
  // The window is narrow, and JSX is deep.
  const indent = Math.min(...code.map((line) => line.slice(1).search(/\S/)));
  const texts = lines.map((line) => reveal(line.slice(1 + indent).replaceAll("\t", "  ")));
  const marked = markWords(lines, texts);
  const firstLine = Number(/\+(\d+)/.exec(hunks)?.[1]);
  return (
    <details className="diff" open={isOpen}>
      <summary className="across small">
        <Path file={file} line={firstLine} />
      </summary>
      {lines.map((line, index) => {
        if (line.startsWith("@@"))
          return index > 0 && <span key={index}>⋯ {/\d+ more lines/.exec(line)}</span>;
        const Tag = ({ "+": "ins", "-": "del" } as const)[line.charAt(0)] ?? "span";
        const pieces = marked.get(index);
        return (
          <Tag key={index} data-sign={line.charAt(0)}>
            {pieces ? <Marked pieces={pieces} as="mark" /> : texts[index]}
          </Tag>
        );
      })}
    </details>
  );
}

/** By line. Each removed line is compared with the added one in its place, where there are as many of both. */
function markWords(lines: string[], texts: string[]): Map<number, Piece[]> {
  const marked = new Map<number, Piece[]>();
  const signs = lines.map((line) => line.charAt(0) || " ").join("");
  for (const { index: start, 1: removed = "", 2: added = "" } of signs.matchAll(/(-+)(\++)/g)) {
    if (removed.length !== added.length) continue;
    for (let old = start; old < start + removed.length; old++) {
      const [before, after] = wordDiff(texts[old] ?? "", texts[old + removed.length] ?? "");
      marked.set(old, before).set(old + removed.length, after);
    }
  }
  return marked;
}
