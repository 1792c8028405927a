import { replace, right, wrong } from "../format.js";

const DIALOG = "components/JoinDialog.tsx";
const OPEN = { route: "/", clicks: ['main button:text-is("Join the club")'] };

export default [
  {
    name: "button-padding",
    ...OPEN,
    element: "dialog button",
    ask: { styles: { "padding-block": "8px" } },
    attempts: [
      right("class", replace(DIALOG, "py-1", "py-2")),
      wrong("focus-only", replace(DIALOG, "py-1", "py-1 focus:py-2")),
    ],
  },
  {
    name: "paragraph",
    ...OPEN,
    element: "dialog p",
    ask: { text: "Your first month is free." },
    attempts: [
      right("in-place", replace(DIALOG, "The first three walks are free.", "Your first month is free.")),
      wrong("nothing-changed", []),
    ],
  },
];
