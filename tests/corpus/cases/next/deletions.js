import { replace, right, wrong } from "../format.js";

const HANDBOOK = "app/handbook/page.tsx";
const WALKS = "data/walks.ts";

export default [
  {
    name: "keyed-item",
    route: "/walks",
    element: 'main li:has-text("Three tarns")',
    untouched: 'main li:not(:has-text("Three tarns"))',
    ask: { deleted: true },
    attempts: [
      right("data-file", replace(WALKS, '{ slug: "tarns", name: "Three tarns", km: 11 },', "")),
      wrong("other-item", replace(WALKS, '{ slug: "coast", name: "Coast path", km: 11 },', "")),
    ],
  },
  {
    name: "unkeyed-sibling",
    route: "/handbook",
    element: 'main li:text-is("Boots")',
    untouched: 'main li:not(:text-is("Boots"))',
    ask: { deleted: true },
    attempts: [
      right("removed", replace(HANDBOOK, "<li>Boots</li>", "")),
      wrong(
        "hidden-by-a-class-that-is-not-loaded",
        replace(HANDBOOK, "<li>Boots", '<li className="hidden">Boots'),
      ),
    ],
  },
];
