// The control in the overlay's panel that sets each CSS property.

const ALIGNMENTS = { left: "text-align-start", center: "text-align-center", right: "text-align-end" };
const DIRECTIONS = { row: "arrow-right", column: "arrow-down" };
const WEIGHTS = { 300: "Light", 400: "Regular", 500: "Medium", 600: "Semibold", 700: "Bold" };
const FAMILIES = { "Georgia, serif": "System Serif", "ui-monospace, monospace": "System Mono" };
const DISTRIBUTIONS = { "space-between": "Between", "space-around": "Around", "space-evenly": "Evenly" };
const SIDES = { left: "arrow-left", top: "arrow-up", right: "arrow-right", bottom: "arrow-down" };
const AXES = { inline: "move-horizontal", block: "move-vertical" };

const icon = (name) => `svg.lucide-${name}`;
const inputAfter = (name) => `${icon(name)} + input`;
const HEX_INPUT = 'input[placeholder="FFFFFF"]';

/** `value` is written as the overlay sends it: px, em for letter spacing, and #RRGGBB. */
export async function setStyle(element, property, value) {
  const page = element.page();
  const panel = page.locator('[data-direct-edit="panel"]');
  const section = (title) => panel.locator(`div:has(> div > span:text-is("${title}"))`).last();
  const group = (title) => panel.locator(`div:has(> div:text-is("${title}"))`);
  const choose = async (trigger, name) => {
    await trigger.click();
    await page.getByRole("option", { name, exact: true }).click();
  };
  const number = String(parseFloat(value));
  const hex = value.slice(1);

  if (/^(padding|margin)/.test(property)) {
    const [box, side] = property.split("-");
    return setSpacing(group(box === "padding" ? "Padding" : "Margin"), side, number);
  }
  switch (property) {
    case "width":
    case "height": {
      const index = property === "width" ? 0 : 1;
      const mode = group("Sizing").getByRole("combobox").nth(index);
      if (value === "100%") return choose(mode, "Fill container");
      await choose(mode, "Fixed");
      return mode.locator("..").locator('input[type="number"]').fill(number);
    }
    case "gap":
      return group("Flex").locator(inputAfter("move-horizontal")).fill(number);
    case "flex-direction":
      return group("Flex").locator(icon(DIRECTIONS[value])).click();
    case "justify-content":
      return choose(group("Flex").getByRole("combobox"), DISTRIBUTIONS[value]);
    case "border-radius":
      return section("Radius").locator('input[type="text"]').fill(number);
    case "border-width":
      return section("Border").locator('input[step="0.5"]').fill(number);
    case "border-color":
      return section("Border").locator(HEX_INPUT).fill(hex);
    case "box-shadow":
      // Only the shadow that the overlay starts with.
      return section("Shadow").locator(icon("plus")).click();
    case "font-family":
      return choose(section("Text").getByRole("combobox").first(), FAMILIES[value]);
    case "font-weight":
      return choose(section("Text").getByRole("combobox").last(), WEIGHTS[value]);
    case "font-size":
      return panel.locator(inputAfter("a-arrow-up")).fill(number);
    case "line-height":
      return section("Text").locator('input[type="number"]').nth(1).fill(number);
    case "letter-spacing":
      return section("Text").locator('input[step="0.01"]').fill(number);
    case "text-align":
      return section("Text").locator(icon(ALIGNMENTS[value])).click();
    case "background-color":
      return section("Selection colors").locator(HEX_INPUT).first().fill(hex);
    case "color": {
      // The inputs have no names: the fill if there is one, then the text, then the outline if there is one.
      const fill = await element.evaluate((node) => getComputedStyle(node).backgroundColor);
      const index = fill === "rgba(0, 0, 0, 0)" ? 0 : 1;
      return section("Selection colors").locator(HEX_INPUT).nth(index).fill(hex);
    }
    default:
      throw new Error(`The runner knows no control for ${property}.`);
  }
}

async function setSpacing(group, side, number) {
  if (side in SIDES) {
    const separate = group.locator(`button:has(svg[class*="lucide-grid"])`);
    if (await separate.isVisible()) await separate.click();
    await group.locator(inputAfter(SIDES[side])).fill(number);
    return;
  }
  for (const axis of side ? [side] : Object.keys(AXES))
    await group.locator(inputAfter(AXES[axis])).fill(number);
}
