// The library writes every computed property on every element, and the browser reads that back in one go.
// With a design system's variables that blocks a page for a second, so it gets only what draws something.

const DRAWN = new RegExp(
  [
    "^(display|position|float|clear|visibility|opacity|z-index|top|right|bottom|left|order|direction|content)$",
    "^(box-(sizing|shadow)|(min-|max-)?(width|height)|(margin|padding)-(top|right|bottom|left)|overflow-(x|y|wrap))$",
    "^border-((top|right|bottom|left)-(width|style|color)|(top|bottom)-(left|right)-radius|collapse)$",
    "^(flex-.*|grid-(template|auto|column|row)-.*|(align|justify)-(items|self|content)|(row|column)-gap|column-count)$",
    "^(color|font-(family|size|weight|style|stretch|width|variant-numeric|feature-settings|variation-settings))$",
    "^(line-height|(letter|word)-spacing|word-break|white-space(-collapse)?|vertical-align|writing-mode|unicode-bidi)$",
    "^text-(align|anchor|indent|transform|overflow|shadow|wrap-(mode|style)|decoration-(line|color|style|thickness))$",
    "^(background-(color|image|size|repeat|clip|origin)|mask-(image|size|repeat)|clip(-path|-rule)?)$",
    "^(transform(-origin|-box)?|translate|scale|rotate|filter|mix-blend-mode|isolation|object-(fit|position))$",
    "^(list-style-(type|position)|table-layout|appearance|accent-color|color-scheme|aspect-ratio|dominant-baseline)$",
    "^(fill(-opacity|-rule)?|stroke(-.*)?|stop-(color|opacity))$",
    "^-webkit-(line-clamp|box-orient|text-fill-color|text-security|border-.*-spacing)$",
  ].join("|"),
);

/** WebKit does not list these among the computed properties. */
const UNLISTED = ["background-position", "mask-position"];

export function drawnProperties(): string[] {
  const listed = [...getComputedStyle(document.documentElement)].filter((name) => DRAWN.test(name));
  return [...listed, ...UNLISTED];
}
