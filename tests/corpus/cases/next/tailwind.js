import { create, PHONE, replace, right, wrong } from "../format.js";

const HOME = "app/(club)/page.tsx";
const FIGURE = "components/Figure.tsx";
const THEME = "app/(club)/tailwind.css";

export default [
  {
    name: "link-radius",
    route: "/",
    element: 'main a:text-is("See the walks")',
    ask: { styles: { "border-radius": "12px" } },
    attempts: [
      right("arbitrary-value", replace(HOME, "rounded-lg", "rounded-[12px]")),
      wrong("class-has-other-value-in-theme", replace(HOME, "rounded-lg", "rounded-xl")),
    ],
  },
  {
    name: "link-fill",
    route: "/",
    element: 'main a:text-is("See the walks")',
    ask: { styles: { "background-color": "#0E7490" } },
    attempts: [
      right("theme-colour", replace(THEME, "#3f6212", "#0e7490")),
      wrong("undefined-theme-colour", replace(HOME, "bg-moss", "bg-lake")),
    ],
  },
  {
    name: "phone-title-size",
    route: "/",
    viewport: PHONE,
    element: "main h1",
    ask: { styles: { "font-size": "30px" } },
    attempts: [
      right("after-resize", replace(HOME, "text-xl", "text-3xl"), {
        meanwhile: { viewport: { width: 1280, height: 800 } },
      }),
      wrong("other-breakpoint", replace(HOME, "md:text-4xl", "md:text-3xl")),
    ],
  },
  {
    name: "dark-intro-colour",
    route: "/",
    scheme: "dark",
    element: "main h1 + p",
    ask: { styles: { color: "#FDE68A" } },
    attempts: [
      right("dark-variable", replace("app/base.css", "#94a3b8", "#fde68a")),
      wrong("light-variable-after-scheme-switch", replace("app/base.css", "#64748b", "#fde68a"), {
        meanwhile: { scheme: "light" },
      }),
    ],
  },
  {
    name: "row-layout",
    route: "/",
    element: "main div:has(> a)",
    ask: { styles: { "justify-content": "space-between", height: "64px" } },
    attempts: [
      right("classes", replace(HOME, "flex items-center", "flex h-16 items-center justify-between")),
      wrong("half-of-it", replace(HOME, "flex items-center", "flex items-center justify-between")),
    ],
  },
  {
    name: "one-figure-border",
    route: "/",
    element: 'main dl > div:has-text("Summits")',
    untouched: 'main dl > div:not(:has-text("Summits"))',
    ask: { styles: { "border-width": "2px" }, scope: "instance" },
    attempts: [
      right("instance-only", replace(HOME, 'label="Summits"', 'label="Summits" className="border-2"')),
      wrong("shared-component", replace(FIGURE, "rounded-lg border ", "rounded-lg border-2 ")),
    ],
  },
  {
    name: "title-tracking",
    route: "/",
    element: 'main :is(h1, h2):has-text("Sundays")',
    ask: { styles: { "letter-spacing": "0.05em" } },
    attempts: [
      right("new-client-component", [
        create(
          "components/Heading.tsx",
          '"use client";\n\nexport function Heading({ children }: { children: string }) {\n  return <h2 className="text-xl font-bold tracking-wider md:text-4xl">{children}</h2>;\n}\n',
        ),
        replace(
          HOME,
          "\nexport default",
          'import { Heading } from "@/components/Heading";\n\nexport default',
        ),
        replace(
          HOME,
          '<h1 className="text-xl font-bold md:text-4xl">Walk with us on Sundays</h1>',
          "<Heading>Walk with us on Sundays</Heading>",
        ),
      ]),
    ],
  },
];
