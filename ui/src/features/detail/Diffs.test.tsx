import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Diffs } from "./Diffs";

test("the element's own file comes first and open, and one with no diff is named too", () => {
  const diffs = ["other.css", "Own.tsx"].map((file) => ({ file, hunks: "@@ -1 +1 @@\n+<img src=x>\u202e" }));
  const markup = renderToStaticMarkup(
    <Diffs files={["far.css", "other.css", "Own.tsx"]} diffs={diffs} ownFile="Own.tsx" />,
  );
  expect(markup).toMatch(/3 files changed since you sent this.*open="".*Own\.tsx.*other\.css.*far\.css/);
  expect(markup.match(/open=""/g)).toHaveLength(1);
  expect(markup).toContain("&lt;img src=x&gt;\\u{202e}");
});

test("the changed words are marked where lines pair up", () => {
  const hunks = "@@ -1 +1 @@\n-gap: 4px;\n-top: 0;\n+gap: 8px;\n+left: 0;\n same\n-a b\n+a c\n+d";
  const markup = renderToStaticMarkup(<Diffs files={["a.css"]} diffs={[{ file: "a.css", hunks }]} />);
  expect([...markup.matchAll(/<mark>(.*?)</g)].map(([, word]) => word)).toEqual([
    "4px",
    "top",
    "8px",
    "left",
  ]);
});
