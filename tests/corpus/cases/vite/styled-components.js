import { replace, right, wrong } from "../format.js";

const PAGE = "src/pages/Plans.tsx";
const STYLES = "src/pages/Plans.styles.ts";

export default [
  {
    name: "name-weight",
    route: "/plans",
    element: 'main h2:text-is("Regular")',
    ask: { styles: { "font-weight": "700" } },
    attempts: [
      right("nested-rule-of-parent", replace(STYLES, "font-weight: 500", "font-weight: bold"), {
        quick: true,
      }),
      wrong("nested-rule-overrides", replace(STYLES, "flex: 1;", "flex: 1;\n  font-weight: 700;")),
    ],
  },
  {
    name: "title-size",
    route: "/plans",
    element: "main h1",
    ask: { styles: { "font-size": "36px" } },
    attempts: [right("global-style", replace(STYLES, "font-size: 30px", "font-size: 2.25rem"))],
  },
  {
    name: "price-look",
    route: "/plans",
    element: 'main p:text-is("€19")',
    ask: { styles: { "font-size": "32px", color: "#1D4ED8" } },
    attempts: [
      right("object-style-and-theme", [
        replace(STYLES, "fontSize: 24", "fontSize: 32"),
        replace(STYLES, "#9a3412", "#1d4ed8"),
      ]),
      wrong("half-of-it-after-reload", replace(STYLES, "#9a3412", "#1d4ed8"), {
        meanwhile: { reload: true },
      }),
    ],
  },
  {
    name: "featured-border",
    route: "/plans",
    element: 'main section:has-text("Regular")',
    ask: { styles: { "border-width": "4px" } },
    attempts: [
      right("prop-branch", replace(STYLES, '"2px"', '"4px"')),
      wrong("other-prop-branch", replace(STYLES, '"1px"', '"4px"')),
    ],
  },
  {
    name: "one-button-padding",
    route: "/plans",
    element: 'main section:has-text("Household") button',
    untouched: 'main section:not(:has-text("Household")) button',
    ask: { styles: { "padding-block": "12px" }, scope: "instance" },
    attempts: [
      right("extended-component", [
        replace(
          STYLES,
          "transition: padding 200ms;\n`;",
          "transition: padding 200ms;\n`;\n\nexport const TallChoose = styled(Choose)`\n  padding-block: 12px;\n`;",
        ),
        replace(PAGE, "Row, theme", "Row, TallChoose, theme"),
        replace(
          PAGE,
          "€34</Price>\n          <Choose>Choose</Choose>",
          "€34</Price>\n          <TallChoose>Choose</TallChoose>",
        ),
      ]),
      wrong("shared-component", replace(STYLES, "padding: 6px 14px", "padding: 12px 14px")),
    ],
  },
];
