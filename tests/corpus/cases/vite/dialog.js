import { replace, right, wrong } from "../format.js";

const DIALOG = "src/components/DeliveryDialog.tsx";
const STYLES = "src/components/DeliveryDialog.module.css";

const OPEN = { route: "/shop", clicks: ['main button:text-is("Choose delivery")'] };
const CONFIRM = "<button onClick={onClose}>Confirm</button>";

export default [
  {
    name: "width",
    ...OPEN,
    element: "[role=dialog]",
    ask: { styles: { width: "480px" } },
    attempts: [
      right("in-rem", replace(STYLES, "width: 360px", "width: 30rem"), { quick: true }),
      wrong("max-width-only", replace(STYLES, "width: 360px;", "width: 360px;\n  max-width: 480px;")),
    ],
  },
  {
    name: "title",
    ...OPEN,
    element: "[role=dialog] h2",
    ask: { text: "How should we send it?" },
    attempts: [
      right("in-place", replace(DIALOG, "Delivery options", "How should we send it?")),
      wrong("other-element", replace(DIALOG, "Standard post takes three days.", "How should we send it?")),
    ],
  },
  {
    name: "button-order",
    ...OPEN,
    element: '[role=dialog] button:text-is("Confirm")',
    ask: { move: { after: '[role=dialog] button:text-is("Cancel")' } },
    attempts: [
      right("reordered", [
        replace(DIALOG, CONFIRM, ""),
        replace(DIALOG, "Cancel</button>", `Cancel</button>\n${CONFIRM}`),
      ]),
      wrong("nothing-changed", []),
    ],
  },
  {
    name: "small-print",
    ...OPEN,
    element: "[role=dialog] small",
    untouched: "[role=dialog] p",
    ask: { deleted: true },
    attempts: [
      right("removed", replace(DIALOG, "<small>Islands take a day longer.</small>", "")),
      wrong("paragraph-removed", replace(DIALOG, "<p>A courier comes the next morning.</p>", "")),
    ],
  },
];
