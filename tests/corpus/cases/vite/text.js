import { replace, right, wrong } from "../format.js";

const HOME = "src/pages/Home.tsx";
const HELP = "src/pages/Help.tsx";
const TEAS = "src/data/teas.json";
const ENGLISH = "src/locales/en.json";
const FRENCH = "public/locales/fr.json";

export default [
  {
    name: "title",
    route: "/",
    element: "main h1",
    ask: { text: "Tea & time, that’s all" },
    attempts: [
      right("entities", replace(HOME, "Tea worth the wait", "Tea &amp; time, that&rsquo;s all")),
      wrong("nothing-changed", []),
      wrong(
        "old-text-left-after-it",
        replace(HOME, "Tea worth the wait", "Tea & time, that’s all worth the wait"),
      ),
    ],
  },
  {
    name: "list-item",
    route: "/shop",
    element: "main li:nth-child(3) p:last-of-type",
    ask: { text: "€16" },
    attempts: [
      right("data-file", replace(TEAS, '14, "note": "Toast', '16, "note": "Toast')),
      wrong("look-alike-item", replace(TEAS, '14, "note": "Grass', '16, "note": "Grass')),
    ],
  },
  {
    name: "imported-translation",
    route: "/help",
    element: "main section + button",
    ask: { text: "Send a message" },
    attempts: [
      right("its-key", replace(ENGLISH, '    "contact": "Write to us"', '    "contact": "Send a message"'), {
        quick: true,
      }),
      right("new-key", [
        replace(ENGLISH, '"returns":', '"message": "Send a message",\n    "returns":'),
        replace(HELP, "help.contact", "help.message"),
      ]),
      wrong(
        "other-key-with-same-text",
        replace(ENGLISH, '{ "contact": "Write to us"', '{ "contact": "Send a message"'),
      ),
    ],
  },
  {
    name: "fetched-translation",
    route: "/help",
    clicks: ['main button:text-is("Français")'],
    element: "main h1",
    ask: { text: "Une question ?" },
    attempts: [
      right("its-key", replace(FRENCH, "Comment pouvons-nous aider ?", "Une question ?")),
      wrong("other-locale", replace(ENGLISH, "How can we help?", "Une question ?"), { quick: true }),
    ],
  },
  {
    name: "text-and-styles",
    route: "/help",
    element: "main h1 + p",
    ask: { text: "We answer within 3 days.", styles: { color: "#2F5D50", "margin-bottom": "32px" } },
    attempts: [
      right(
        "argument-and-classes",
        replace(
          HELP,
          '<p>{t("help.intro", { days: 2 })}',
          '<p className="mb-8 text-primary">{t("help.intro", { days: 3 })}',
        ),
      ),
      wrong(
        "styles-only",
        replace(HELP, '<p>{t("help.intro"', '<p className="mb-8 text-primary">{t("help.intro"'),
      ),
    ],
  },
];
