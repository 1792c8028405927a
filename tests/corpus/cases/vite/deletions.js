import { replace, right, wrong } from "../format.js";

const HOME = "src/pages/Home.tsx";
const SHOP = "src/pages/Shop.tsx";
const FEATURE = "src/components/Feature.tsx";

const withoutTea = (id) => replace(SHOP, "teas.map", `teas.filter(({ id }) => id !== "${id}").map`);
const optionalLink = (title) => [
  replace(FEATURE, "children }: Props", "children, hasLink = true }: Props & { hasLink?: boolean }"),
  replace(FEATURE, "<Button variant", "{hasLink && <Button variant"),
  replace(FEATURE, "</Button>", "</Button>}"),
  replace(HOME, `title="${title}"`, `title="${title}" hasLink={false}`),
];

export default [
  {
    name: "unkeyed-sibling",
    route: "/shop",
    element: 'main aside p:text-is("Tins can be refilled.")',
    untouched: 'main aside p:not(:text-is("Tins can be refilled."))',
    ask: { deleted: true },
    attempts: [
      right("removed", replace(SHOP, "<p>Tins can be refilled.</p>", ""), { quick: true }),
      wrong("last-sibling-removed", replace(SHOP, "<p>Samples come with every order.</p>", "")),
      wrong(
        "page-throws",
        replace(SHOP, "<p>Tins can be refilled.</p>", "{refills && <p>Tins can be refilled.</p>}"),
      ),
    ],
  },
  {
    name: "keyed-item",
    route: "/shop",
    element: 'main li:has-text("Sencha")',
    untouched: 'main li:not(:has-text("Sencha"))',
    ask: { deleted: true },
    attempts: [
      right("filtered-out", withoutTea("sencha")),
      wrong("item-before-it-after-reload", withoutTea("assam"), { meanwhile: { reload: true } }),
    ],
  },
  {
    name: "one-of-identical-buttons",
    route: "/",
    element: 'main article:has-text("Packed by hand") button',
    untouched: 'main article h2, main article:not(:has-text("Packed by hand")) button',
    ask: { deleted: true, scope: "instance" },
    attempts: [
      right("new-prop", optionalLink("Packed by hand")),
      wrong("in-other-card", optionalLink("Sent on Fridays")),
      wrong(
        "with-its-card",
        replace(HOME, '<Feature title="Packed by hand">In tins that keep out the light.</Feature>', ""),
      ),
      wrong("in-every-card", [
        replace(FEATURE, "<Button variant", "{/* <Button variant"),
        replace(FEATURE, "</Button>", "</Button> */}"),
      ]),
    ],
  },
];
