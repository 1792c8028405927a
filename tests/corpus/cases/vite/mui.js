import { replace, right, wrong } from "../format.js";

const PAGE = "src/pages/Account.tsx";
const THEME = "src/pages/Account.theme.ts";

export default [
  {
    name: "card-padding",
    route: "/account",
    element: "main .MuiCard-root",
    ask: { styles: { padding: "24px" } },
    attempts: [
      right("sx-spacing", replace(PAGE, "p: 2", "p: 3")),
      wrong("pixels-taken-for-spacing-units", replace(PAGE, "p: 2", "p: 24")),
    ],
  },
  {
    name: "button-radius",
    route: "/account",
    element: 'main button:text-is("Change teas")',
    ask: { styles: { "border-radius": "16px" } },
    attempts: [
      right(
        "theme-override",
        replace(THEME, 'textTransform: "none"', 'textTransform: "none", borderRadius: 16'),
      ),
      wrong(
        "sx-multiplies-the-radius",
        replace(PAGE, '"contained"', '"contained" sx={{ borderRadius: 16 }}'),
      ),
      wrong(
        "override-of-other-variant",
        replace(THEME, "{ root:", "{ outlined: { borderRadius: 16 }, root:"),
      ),
    ],
  },
  {
    name: "button-fill",
    route: "/account",
    element: 'main button:text-is("Change teas")',
    ask: { styles: { "background-color": "#9C27B0" } },
    attempts: [right("library-prop", replace(PAGE, '"contained"', '"contained" color="secondary"'))],
  },
  {
    name: "button-margin",
    route: "/account",
    element: 'main button:text-is("Skip a month")',
    ask: { styles: { "margin-left": "32px" } },
    attempts: [
      right("spacing-of-parent", replace(PAGE, "spacing={2}", "spacing={4}")),
      wrong(
        "spacing-of-parent-overrides",
        replace(PAGE, '<Button variant="outlined"', '<Button variant="outlined" sx={{ ml: 4 }}'),
      ),
    ],
  },
  {
    name: "chip-text",
    route: "/account",
    element: "main .MuiChip-label",
    ask: { text: "Leaves tomorrow" },
    attempts: [right("label-prop", replace(PAGE, "Leaves on Friday", "Leaves tomorrow"))],
  },
];
