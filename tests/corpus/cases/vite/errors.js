// Each attempt writes the value that was asked for.

import { replace, right, wrong } from "../format.js";

const HOME = "src/pages/Home.tsx";
const asked = replace(HOME, "font-semibold", "font-bold");

export default [
  {
    name: "title-weight",
    route: "/",
    element: "main h1",
    ask: { styles: { "font-weight": "700" } },
    attempts: [
      right("with-a-key-warning", [
        asked,
        replace(HOME, "<span>62 teas</span>", '{["62 teas"].map((text) => <span>{text}</span>)}'),
      ]),
      wrong("syntax-error", [asked, replace(HOME, "</h1>", "</h2>")], { quick: true }),
      wrong("bad-import", [asked, replace(HOME, "../components/Feature", "../components/Features")]),
      wrong("missing-export", [asked, replace(HOME, "import { Feature }", "import { Card as Feature }")]),
      wrong("throws-in-render", [asked, replace(HOME, "Tea worth the wait", "{title.trim()}")], {
        quick: true,
      }),
      wrong("throws-in-another-part", [
        asked,
        replace("src/components/Newsletter.tsx", "TOPICS.join", "TOPICS.all.join"),
      ]),
    ],
  },
];
