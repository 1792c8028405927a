import { create, PHONE, replace, right, wrong } from "../format.js";

const HOME = "src/pages/Home.tsx";
const BUTTON = "src/components/Button.tsx";
const TABS = "src/components/BrewingTabs.tsx";
const NEWSLETTER = "src/components/Newsletter.tsx";
const THEME = "src/styles/theme.css";

const startButton = (props) => replace(HOME, "<Button>Start", `<Button ${props}>Start`);

export default [
  {
    name: "button-padding",
    route: "/",
    element: 'main :is(button, a):text-is("Start a box")',
    ask: { styles: { "padding-inline": "24px" } },
    attempts: [
      right("class-at-call-site", startButton('className="px-6"')),
      right("cva-variant", replace(BUTTON, "px-4 py-2", "px-[1.5rem] py-2")),
      right(
        "changed-tag",
        replace(
          HOME,
          "<Button>Start a box</Button>",
          '<a href="/plans" className="rounded-md bg-primary px-6 py-2 text-sm text-white">Start a box</a>',
        ),
      ),
      right("after-reload", startButton('className="px-6"'), { meanwhile: { reload: true } }),
      wrong("nothing-changed", [], { quick: true }),
      wrong("near-value", startButton('className="px-5.75"')),
      wrong("hover-only", startButton('className="hover:px-6"')),
      wrong("one-side-only", startButton('className="pl-6"')),
      wrong("neighbour", replace(HOME, '"outline">Browse', '"outline" className="px-6">Browse')),
      wrong("removed-look-alike-takes-its-place", [
        replace(HOME, "<Button>Start a box</Button>", ""),
        replace(BUTTON, "px-4 py-2", "px-6 py-2"),
      ]),
    ],
  },
  {
    name: "hero-radius",
    route: "/",
    element: "main section:has(h1)",
    ask: { styles: { "border-radius": "12px" } },
    attempts: [
      right("theme-variable", replace(THEME, "--radius: 0.625rem", "--radius: 0.75rem")),
      wrong("class-has-other-value-in-theme", replace(HOME, "rounded-lg", "rounded-xl")),
    ],
  },
  {
    name: "title-size",
    route: "/",
    element: "main h1",
    ask: { styles: { "font-size": "60px" } },
    attempts: [
      right("at-this-breakpoint", replace(HOME, "md:text-5xl", "md:text-6xl")),
      right("after-resize", replace(HOME, "md:text-5xl", "md:text-6xl"), { meanwhile: { viewport: PHONE } }),
      right("new-component-and-wrapper", [
        create(
          "src/components/Title.tsx",
          'export function Title({ children }: { children: string }) {\n  return <hgroup><h1 className="text-6xl font-semibold">{children}</h1></hgroup>;\n}\n',
        ),
        replace(HOME, "\nexport function", 'import { Title } from "../components/Title";\n\nexport function'),
        replace(
          HOME,
          '<h1 className="text-3xl font-semibold md:text-5xl">Tea worth the wait</h1>',
          "<Title>Tea worth the wait</Title>",
        ),
      ]),
      wrong("other-breakpoint", replace(HOME, "text-3xl", "text-6xl")),
      wrong("other-breakpoint-after-resize", replace(HOME, "text-3xl", "text-6xl"), {
        meanwhile: { viewport: PHONE },
      }),
      wrong("dead-file", replace("src/components/OldHero.tsx", "md:text-5xl", "md:text-6xl")),
    ],
  },
  {
    name: "lead-size",
    route: "/",
    element: "main h1 + p",
    ask: { styles: { "font-size": "20px" } },
    attempts: [
      right(
        "inline-style",
        replace(HOME, '<p className="lead', '<p style={{ fontSize: 20 }} className="lead'),
      ),
      wrong("unlayered-rule-overrides", replace(HOME, "lead mt-3", "lead mt-3 text-xl")),
    ],
  },
  {
    name: "figure-type",
    route: "/",
    element: 'main span:text-is("62 teas")',
    ask: { styles: { "font-size": "18px", "font-weight": "700" } },
    attempts: [
      right(
        "parent-variants",
        replace(HOME, "*:font-medium [&>span]:text-sm", "*:font-bold [&>span]:text-lg"),
      ),
      wrong("parent-variants-override", replace(HOME, "<span>62", '<span className="text-lg font-bold">62')),
    ],
  },
  {
    name: "dark-hero-fill",
    route: "/",
    scheme: "dark",
    element: "main section:has(h1)",
    ask: { styles: { "background-color": "#1E293B" } },
    attempts: [
      right("after-scheme-switch", replace(HOME, "dark:bg-stone-800", "dark:bg-[#1e293b]"), {
        meanwhile: { scheme: "light" },
      }),
      wrong("light-only", replace(HOME, "bg-amber-50", "bg-[#1e293b]")),
      wrong("light-only-after-scheme-switch", replace(HOME, "bg-amber-50", "bg-[#1e293b]"), {
        meanwhile: { scheme: "light" },
      }),
    ],
  },
  {
    name: "chosen-tab-fill",
    route: "/",
    clicks: ['[role=tab]:text-is("Gaiwan")'],
    element: '[role=tab]:text-is("Gaiwan")',
    ask: { styles: { "background-color": "#FDE68A" } },
    attempts: [
      right("data-variant", replace(TABS, "active]:bg-muted", "active]:bg-[#fde68a]")),
      wrong("state-overrides", replace(TABS, "bg-background", "bg-[#fde68a]")),
    ],
  },
  {
    name: "ticked-label-border",
    route: "/",
    element: "main label",
    ask: { styles: { "border-color": "#FF0000" } },
    attempts: [
      right(
        "has-variant-in-oklch",
        replace(NEWSLETTER, "border-primary", "border-[oklch(0.62796_0.25768_29.234)]"),
      ),
    ],
  },
  {
    name: "pill-with-shadow",
    route: "/",
    element: 'main button:text-is("Browse teas")',
    ask: { styles: { "border-radius": "9999px", "box-shadow": "0px 1px 3px 0px rgba(0, 0, 0, 0.1)" } },
    attempts: [
      right(
        "theme-classes",
        replace(
          HOME,
          '"outline">Browse',
          '"outline" className="rounded-full shadow-[0_1px_3px_0_#0000001a]">Browse',
        ),
      ),
    ],
  },
  {
    name: "one-card-padding",
    route: "/",
    element: 'main article:has-text("Packed by hand")',
    untouched: 'main article:not(:has-text("Packed by hand"))',
    ask: { styles: { padding: "24px" }, scope: "instance" },
    attempts: [
      right(
        "instance-only",
        replace(HOME, 'title="Packed by hand"', 'title="Packed by hand" className="p-6"'),
        { quick: true },
      ),
      wrong("shared-component", replace("src/components/Feature.tsx", "border p-4", "border p-6")),
    ],
  },
];
