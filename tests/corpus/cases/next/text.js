import { replace, right, wrong } from "../format.js";

const HOME = "app/(club)/page.tsx";
const VISIT = "app/(club)/visit/[locale]/page.tsx";
const FRENCH = "dictionaries/fr.json";

export default [
  {
    name: "figure",
    route: "/",
    element: 'main dt:text-is("Summits") + dd',
    ask: { text: "52" },
    attempts: [
      right("prop-of-server-component", replace(HOME, '"Summits" value="48"', '"Summits" value="52"')),
      wrong("look-alike-sibling", replace(HOME, 'year" value="48"', 'year" value="52"')),
    ],
  },
  {
    name: "list-item",
    route: "/walks",
    element: "main li:nth-child(3) h2",
    ask: { text: "Slate quarry loop" },
    attempts: [right("data-file", replace("data/walks.ts", "Old quarry", "Slate quarry"))],
  },
  {
    name: "translation",
    route: "/visit/fr",
    element: "main h1",
    ask: { text: "Venir au refuge" },
    attempts: [
      right("its-key", replace(FRENCH, "Trouver le refuge", "Venir au refuge")),
      wrong("other-locale", replace("dictionaries/en.json", "Find the hut", "Venir au refuge")),
    ],
  },
  {
    name: "bilingual-sign",
    route: "/visit/fr",
    element: "main figure [lang=fr]",
    untouched: "main figure [lang=en]",
    ask: { text: "Fermez la barrière", scope: "instance" },
    attempts: [
      right("its-key", replace(FRENCH, "Merci de fermer la barrière", "Fermez la barrière")),
      wrong("french-for-every-locale", replace(VISIT, "  {sign}", "  Fermez la barrière")),
    ],
  },
];
