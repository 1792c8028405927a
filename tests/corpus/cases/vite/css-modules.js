import { replace, right, wrong } from "../format.js";

const CARD = "src/components/TeaCard.tsx";
const CARD_STYLES = "src/components/TeaCard.module.css";
const SHOP_STYLES = "src/pages/Shop.module.css";

const addRule = (rule) => replace(CARD_STYLES, ".add:hover", `${rule}\n\n.add:hover`);

export default [
  {
    name: "button-fill",
    route: "/shop",
    element: 'main li:has-text("Sencha") button',
    ask: { styles: { "background-color": "#B45309" }, scope: "component" },
    attempts: [
      right("slow-transition", replace(CARD_STYLES, "var(--primary)", "rgb(180 83 9)"), { quick: true }),
      right("root-variable", replace("src/styles/theme.css", "#2f5d50", "#b45309")),
      wrong("near-colour", replace(CARD_STYLES, "var(--primary)", "#b45f09")),
      wrong("unused-class", addRule(".addButton {\n  background: #b45309;\n}")),
    ],
  },
  {
    name: "one-button-width",
    route: "/shop",
    element: 'main li:has-text("Oolong") button',
    untouched: 'main li:not(:has-text("Oolong")) button',
    ask: { styles: { width: "100%" }, scope: "instance" },
    attempts: [
      right("condition-on-the-item", [
        addRule(".wide {\n  width: 100%;\n}"),
        replace(CARD, "{styles.add}", '{tea.id === "oolong" ? `${styles.add} ${styles.wide}` : styles.add}'),
      ]),
      wrong("other-list-item", addRule(".card:nth-child(2) .add {\n  width: 100%;\n}")),
      wrong("shared-rule", replace(CARD_STYLES, ".add {", ".add {\n  width: 100%;")),
    ],
  },
  {
    name: "toolbar-layout",
    route: "/shop",
    element: 'main div:has(> button:text-is("Choose delivery"))',
    ask: { styles: { "flex-direction": "column", gap: "4px" } },
    attempts: [
      right(
        "shorthands",
        replace(
          SHOP_STYLES,
          "display: flex;\n  gap: 16px;",
          "display: flex;\n  flex-flow: column;\n  gap: 0.25rem;",
        ),
      ),
      wrong("nothing-changed-on-other-route", [], { meanwhile: { link: 'nav a:text-is("Plans")' } }),
    ],
  },
  {
    name: "name-font",
    route: "/shop",
    element: 'main h2:text-is("Golden Assam")',
    ask: { styles: { "font-family": "Georgia, serif", "text-align": "center" } },
    attempts: [
      right(
        "inherited-from-parent",
        replace(CARD_STYLES, ".card {", '.card {\n  font-family: "Georgia", serif;\n  text-align: center;'),
      ),
    ],
  },
];
