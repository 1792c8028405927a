import { renderToStaticMarkup } from "react-dom/server";
import { expect, test, vi } from "vitest";
import type { Evidence as Facts, FileDiff } from "../../api/types";
import { Evidence } from "./Evidence";

vi.stubGlobal("CSS", { supports: () => false });

const MEASURED = { observed: [], alsoChanged: 0, errors: [] };

function render(
  facts: Partial<Facts>,
  diffs: FileDiff[] = [],
): { tone?: string; text: string; markup: string } {
  const evidence: Facts = { verdict: "matched", files: [], missing: [], ...facts };
  const resolution = { message: null, evidence, diffs };
  const markup = renderToStaticMarkup(
    <Evidence resolution={resolution} ownFile="Own.tsx" onReopen={() => {}} />,
  );
  const text = markup.replace(/<[^>]*>/g, " ").replace(/ +/g, " ");
  return { tone: /data-tone="(\w+)"/.exec(markup)?.[1], text, markup };
}

test("only a match that the page measured is green", () => {
  expect(render(MEASURED).tone).toBe("good");
  expect(render({}).tone).toBeUndefined();
  expect(render({ ...MEASURED, verdict: "unknown" }).tone).toBeUndefined();
  expect(render({ ...MEASURED, verdict: "partial" }).tone).toBe("warning");
});

test("a verdict from before pages measured does not speak for the page", () => {
  const { text } = render({ verdict: "not_found", missing: ["gap 8px (gap-2)"] });
  expect(text).toMatch(/The source lacked this change Reopen Missing gap 8px \(gap-2\) An earlier Redline/);
});

test("each property shows its value before, as asked and now", () => {
  const observed = [
    { property: "gap", before: "4px", asked: "8px", now: "6px" },
    { property: "top", before: null, asked: "1px", now: "1px" },
  ];
  const { text } = render({ ...MEASURED, observed, alsoChanged: 2 });
  expect(text).toMatch(/gap 4px → 8px now 6px top 1px now 1px 2 other elements changed in the same way/);
});

test("the page's errors stay text, and none is told twice", () => {
  const errors = ["Oops", "<img src=x>\u202e"];
  const missing = ["the page is broken: Oops"];
  const { markup, text } = render({ ...MEASURED, verdict: "not_found", missing, errors });
  expect(markup).toContain("&lt;img src=x&gt;\\u{202e}");
  expect(text.match(/Oops/g)).toHaveLength(1);
});

test("the element's own file comes first, and one with no diff is named too", () => {
  const diffs = ["other.css", "Own.tsx"].map((file) => ({ file, hunks: "@@ -1 +1 @@\n+a" }));
  const { text } = render({ ...MEASURED, files: ["far.css", "other.css", "Own.tsx"] }, diffs);
  expect(text).toMatch(/3 files changed since you sent this Own\.tsx.*other\.css.*far\.css/);
  expect(render(MEASURED).text).toContain("No changed source file was found");
});
