import { create, PHONE, replace, right, wrong } from "../format.js";

const PAGE = "src/pages/Journal.tsx";
const JOURNAL = "src/styles/journal.scss";
const MIXINS = "src/styles/_mixins.scss";
const SEASONAL = "src/styles/seasonal.scss";

const SPACERS = Array.from(
  { length: 12_000 },
  (_, step) => `.spacer-${step} { margin-top: ${step}px; }\n`,
).join("");
const generatedSheet = (rule) => [
  create("src/generated/utilities.css", SPACERS + rule),
  replace(PAGE, 'seasonal.scss";', 'seasonal.scss";\nimport "../generated/utilities.css";'),
];

export default [
  {
    name: "entry-padding",
    route: "/journal",
    element: "main article:first-of-type",
    ask: { styles: { padding: "24px" } },
    attempts: [
      right("mixin-argument", replace(JOURNAL, "@include panel;", "@include panel(6 * $unit);")),
      right("variable-in-partial", replace(MIXINS, "$unit: 4px", "$unit: 6px")),
      wrong("mixin-overrides", replace(JOURNAL, "@include panel;", "padding: 24px;\n    @include panel;"), {
        quick: true,
      }),
      wrong(
        "undefined-variable",
        replace(JOURNAL, "@include panel;", "@include panel(24px);\n    color: $text;"),
      ),
    ],
  },
  {
    name: "date-type",
    route: "/journal",
    element: 'main time:text-is("3 May")',
    ask: { styles: { "font-size": "14px", "letter-spacing": "0.1em" } },
    attempts: [
      right("inside-mixin", [replace(MIXINS, "12px", "0.875rem"), replace(MIXINS, "0.02em", "1.4px")]),
      wrong("half-of-it", replace(MIXINS, "12px", "14px")),
    ],
  },
  {
    name: "phone-title-size",
    route: "/journal",
    viewport: PHONE,
    element: "main h1",
    ask: { styles: { "font-size": "20px" } },
    attempts: [
      right("in-media-mixin", replace(JOURNAL, "font-size: 24px", "font-size: 20px")),
      wrong("desktop-only", replace(JOURNAL, "font-size: 32px", "font-size: 20px")),
    ],
  },
  {
    name: "title-leading",
    route: "/journal",
    element: 'main h2:text-is("The first flush is in")',
    ask: { styles: { "line-height": "32px" } },
    attempts: [
      right("unitless-on-other-route", replace(JOURNAL, "line-height: 28px", "line-height: 1.6"), {
        meanwhile: { link: 'nav a:text-is("Shop")' },
      }),
      wrong(
        "ancestors-in-other-order",
        replace(JOURNAL, ".tag {", ".entry .journal .entry__title {\n  line-height: 32px;\n}\n\n.tag {"),
      ),
      wrong("large-ignored-sheet-overrides", [
        replace(JOURNAL, "line-height: 28px", "line-height: 32px"),
        ...generatedSheet(".journal article.entry h2 { line-height: 28px; }\n"),
      ]),
    ],
  },
  {
    name: "tag-fill",
    route: "/journal",
    element: "main .tag",
    ask: { styles: { "background-color": "#FF9933" } },
    attempts: [
      right("later-sheet-in-hsl", replace(SEASONAL, "#dcfce7", "hsl(30 100% 60%)")),
      wrong("earlier-sheet", replace(JOURNAL, "#e7e5e4", "#ff9933")),
    ],
  },
  {
    name: "quote-indent",
    route: "/journal",
    element: "main blockquote",
    ask: { styles: { "padding-left": "20px" } },
    attempts: [
      right(
        "linked-vendor-sheet",
        replace("public/vendor/prose.css", "padding-inline: 12px", "padding-inline: 20px 12px"),
      ),
      wrong(
        "vendor-sheet-overrides",
        replace(JOURNAL, "margin-top: 8px;", "margin-top: 8px;\n    padding-left: 20px;"),
      ),
    ],
  },
];
