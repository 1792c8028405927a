import { replace, right, wrong } from "../format.js";

const HANDBOOK = "app/handbook/page.tsx";
const WALKS = "app/(club)/walks/page.tsx";

const MAP = "<li>A map</li>";
const mapAfter = (item) => [replace(HANDBOOK, MAP, ""), replace(HANDBOOK, item, `${item}\n${MAP}`)];

export default [
  {
    name: "keyed-item",
    route: "/walks",
    element: 'main li:has-text("Old quarry")',
    ask: { move: { before: 'main li:has-text("The long ridge")' } },
    attempts: [
      right(
        "css-order",
        replace(
          "app/(club)/walks/page.module.css",
          ".distance",
          ".walk:nth-child(3) {\n  order: -1;\n}\n\n.distance",
        ),
      ),
      wrong("list-reversed", replace(WALKS, "walks.map", "walks.toReversed().map")),
    ],
  },
  {
    name: "to-another-list",
    route: "/handbook",
    element: 'main li:text-is("A map")',
    ask: { move: { after: 'main li:text-is("A torch")' } },
    attempts: [
      right("moved", mapAfter("<li>A torch</li>")),
      wrong("within-its-own-list", mapAfter("<li>Boots</li>")),
    ],
  },
  {
    name: "with-a-style",
    route: "/",
    element: 'main button:text-is("Join the club")',
    ask: { move: { before: 'main a:text-is("See the walks")' }, styles: { "font-weight": "600" } },
    attempts: [
      right("both", [
        replace("app/(club)/page.tsx", "<JoinButton />", ""),
        replace("app/(club)/page.tsx", "<Link href", "<JoinButton />\n<Link href"),
        replace("components/JoinButton.tsx", "px-4 py-2", "px-4 py-2 font-semibold"),
      ]),
      wrong("style-only", replace("components/JoinButton.tsx", "px-4 py-2", "px-4 py-2 font-semibold")),
    ],
  },
];
