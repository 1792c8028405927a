import { replace, right, wrong } from "../format.js";

const PAGE = "app/handbook/page.tsx";
const STYLES = "app/handbook/page.module.scss";

export default [
  {
    name: "warning-padding",
    route: "/handbook",
    element: "main aside",
    ask: { styles: { padding: "20px" } },
    attempts: [
      right("inside-mixin", replace("app/handbook/_boxes.scss", "12px", "1.25rem")),
      wrong("mixin-overrides", replace(STYLES, ".warning {", ".warning {\n  padding: 20px;")),
    ],
  },
  {
    name: "heading-size",
    route: "/handbook",
    element: 'main h2:text-is("In winter")',
    ask: { styles: { "font-size": "24px" } },
    attempts: [
      right("parent-rule-after-reload", replace(STYLES, "18px", "1.5em"), { meanwhile: { reload: true } }),
      right("inline-style", replace(PAGE, "<h2>In winter", '<h2 style={{ fontSize: "1.5rem" }}>In winter')),
      wrong("other-heading", replace(PAGE, "<h2>Always", "<h2 style={{ fontSize: 24 }}>Always")),
    ],
  },
  {
    name: "title-margin",
    route: "/handbook",
    element: "main h1",
    ask: { styles: { "margin-bottom": "40px" } },
    attempts: [wrong("tailwind-class-without-tailwind", replace(PAGE, "<h1>", '<h1 className="mb-10">'))],
  },
];
