// Each attempt writes the value that was asked for.

import { replace, wrong } from "../format.js";

const HOME = "app/(club)/page.tsx";
const asked = replace(HOME, "font-bold", "font-light");

export default [
  {
    name: "title-weight",
    route: "/",
    element: "main h1",
    ask: { styles: { "font-weight": "300" } },
    attempts: [
      wrong("syntax-error", [asked, replace(HOME, "</dl>", "")]),
      wrong("bad-import", [asked, replace(HOME, "@/components/Figure", "@/ui/Figure")]),
      wrong("handler-in-server-component", [
        asked,
        replace(HOME, "<h1 ", "<h1 onClick={() => scrollTo(0, 0)} "),
      ]),
      wrong("throws-in-client-component", [
        asked,
        replace("components/JoinButton.tsx", "useState(false)", "useState(settings.isOpen)"),
      ]),
    ],
  },
];
