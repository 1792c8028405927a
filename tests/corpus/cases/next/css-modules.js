import { replace, right, wrong } from "../format.js";

const PAGE = "app/(club)/walks/page.tsx";
const LIST_STYLES = "app/(club)/walks/page.module.css";
const BUTTON_STYLES = "components/BookButton.module.css";

export default [
  {
    name: "button-padding",
    route: "/walks",
    element: 'main li:has-text("Three tarns") button',
    ask: { styles: { "padding-inline": "24px" } },
    attempts: [
      right("with-transition", replace(BUTTON_STYLES, "4px 12px", "4px 24px")),
      right("on-other-route", replace(BUTTON_STYLES, "4px 12px", "0.25rem 1.5rem"), {
        meanwhile: { link: 'nav a:text-is("Visit")' },
      }),
      wrong("module-overrides-tailwind", replace(PAGE, "<BookButton />", '<BookButton className="px-6" />')),
    ],
  },
  {
    name: "list-gap",
    route: "/walks",
    element: "main ul",
    ask: { styles: { gap: "20px" } },
    attempts: [
      right("calc", replace(LIST_STYLES, "gap: 12px", "gap: calc(1rem + 4px)")),
      wrong("near-value", replace(LIST_STYLES, "gap: 12px", "gap: 1.2rem")),
    ],
  },
];
