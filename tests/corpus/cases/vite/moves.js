import { replace, right, wrong } from "../format.js";

const HOME = "src/pages/Home.tsx";
const JOURNAL = "src/pages/Journal.tsx";
const TEAS = "src/data/teas.json";

const GIVE = '<Button variant="outline">Give a box</Button>';
const WHITE = '{ "id": "white", "name": "Silver Needle", "price": 21, "note": "Melon and hay" }';
const QUOTE = '<blockquote className="pull-quote">The best spring in ten years.</blockquote>';

const buttonBefore = (anchor) => [replace(HOME, GIVE, ""), replace(HOME, anchor, `${GIVE}\n${anchor}`)];
const teaBefore = (id) => [
  replace(TEAS, `,\n  ${WHITE}`, ""),
  replace(TEAS, `{ "id": "${id}"`, `${WHITE},\n  { "id": "${id}"`),
];
const quoteInSecondEntry = replace(JOURNAL, "<p>It takes", `${QUOTE}\n<p>It takes`);

export default [
  {
    name: "unkeyed-button",
    route: "/",
    element: 'main button:text-is("Give a box")',
    ask: { move: { before: 'main button:text-is("Start a box")' } },
    attempts: [
      right("reordered", buttonBefore("<Button>Start"), { quick: true }),
      right("css-order", replace(HOME, '"outline">Give', '"outline" className="order-first">Give')),
      wrong("nothing-changed", []),
      wrong("one-place-short", buttonBefore('<Button variant="outline">Browse'), { quick: true }),
    ],
  },
  {
    name: "keyed-item",
    route: "/shop",
    element: 'main li:has-text("Silver Needle")',
    ask: { move: { after: 'main li:has-text("Golden Assam")' } },
    attempts: [right("data-file", teaBefore("sencha")), wrong("other-side-of-anchor", teaBefore("assam"))],
  },
  {
    name: "to-another-parent",
    route: "/journal",
    element: "main blockquote",
    ask: { move: { after: 'main h2:text-is("Roasting over charcoal")' } },
    attempts: [
      right("moved", [replace(JOURNAL, QUOTE, ""), quoteInSecondEntry]),
      wrong("copied", quoteInSecondEntry),
    ],
  },
];
