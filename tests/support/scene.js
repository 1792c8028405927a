// A believable afternoon's work in two projects, for screenshots.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connectAgent } from "./agent.js";
import { edit, openPage, StandInTab } from "./page.js";
import { CHECKOUT, rewrite } from "./world.js";

const CHROME = "Mozilla/5.0 (Macintosh) AppleWebKit/537.36 Chrome/150.0.0.0 Safari/537.36";
const SAFARI = "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/26.0 Safari/605.1.15";

const CLASSES = {
  button: "rounded-full bg-brand px-5 py-2.5 font-medium text-white",
  h1: "text-5xl font-semibold tracking-tight",
};

const style = (cssProperty, cssValue, tailwindClass) => ({ cssProperty, cssValue, tailwindClass });

function on(component, line, tagName, textPreview, fields) {
  const file = `/[project]/src/components/${component}.tsx`;
  const parents = component === "Button" ? [{ name: "Hero", file: "/src/App.tsx", line: 9 }] : [];
  return edit(`${component}${line}`, {
    element: {
      tagName,
      textPreview,
      id: { button: "shop", h1: "headline" }[tagName],
      classList: CLASSES[tagName]?.split(" "),
      domSelector: `#${component === "Button" ? "shop" : component.toLowerCase()}`,
      targetHtml: `<${tagName}>${textPreview}</${tagName}>`,
    },
    source: { file, line },
    reactStack: [
      { name: component, file: parents.length ? "/src/components/Hero.tsx" : "/src/App.tsx", line: 14 },
      ...parents,
      { name: "App", file: "/src/main.tsx", line: 7 },
    ],
    changes: [],
    ...fields,
  });
}

export async function stage(world) {
  const components = ["PlantCard", "Footer", "Sidebar", "Banner"];
  const real = ["styles.css", "components/Button.tsx", "components/Hero.tsx"].map((name) => `src/${name}`);
  const sources = ["App", "main", ...components.map((name) => `components/${name}`)];
  const files = Object.fromEntries([
    ["package.json", "{}"],
    ...sources.map((name) => [`src/${name}.tsx`, ""]),
    ...real.map((name) => [name, readFileSync(join(CHECKOUT, "tests/sample-app", name))]),
  ]);
  const [shopRoot, guideRoot] = ["plant-shop", "care-guide"].map((name) => world.project(name, files));
  const guide = await openPage(world, {
    origin: "http://localhost:3000",
    path: guideRoot,
    userAgent: SAFARI,
  });
  const shop = await openPage(world, { origin: "http://localhost:5173", path: shopRoot, userAgent: CHROME });

  const tab = await StandInTab.open(world, shop, {
    "#shop": { "padding-inline": "20px", "background-color": "#1F6B4A", text: "Find your plant" },
    "#hero": { text: "Plants that forgive you" },
  });

  const ids = {};
  const changes = [style("gap", "12px", "gap-3")];
  ids.gap = await guide.send("edit", on("Sidebar", 21, "nav", "Light Water Soil", { changes }));
  ids.deletion = await guide.send(
    "edit",
    on("Banner", 5, "aside", "Autumn repotting tips", { deleted: true }),
  );
  ids.style = await shop.send(
    "edit",
    on("Button", 5, "button", "Find your plant", {
      changes: [
        style("padding-inline", "32px", "px-8"),
        style("background-color", "#2F855A", "bg-[#2F855A]"),
      ],
      textChange: { originalText: "Find your plant", newText: "Meet your plant" },
    }),
  );
  ids.text = await shop.send(
    "edit",
    on("Hero", 7, "h1", "Plants that love you back", {
      textChange: { originalText: "Plants that forgive you", newText: "Plants that love you back" },
    }),
  );
  const moveChange = {
    fromParentName: "section",
    fromParentSelector: "#shelf",
    fromSiblingAfterSelector: "#pilea",
    toParentName: "section",
    toParentSelector: "#shelf",
    toSiblingBeforeSelector: "#zebra",
  };
  ids.move = await shop.send("edit", on("PlantCard", 14, "article", "Parlour palm $28", { moveChange }));
  ids.comment = await shop.send(
    "comment",
    on("Footer", 3, "footer", "Delivery and returns", {
      commentText: "Quieter, please. It competes with the cards.",
      replies: [{ text: "Maybe the muted grey from the tagline?", createdAt: Date.now() }],
    }),
  );

  const agent = await connectAgent(world, shopRoot, { name: "claude-code" });
  await agent.call("acknowledge_edit", { id: ids.style });
  return { ids, agent, shop, guide, tab, root: shopRoot };
}

/** The agent makes the headline's change whole, and the button's without its colour. */
export async function applyHalf({ ids, agent, tab, root }) {
  await agent.call("get_pending_edits");
  const [hero, button] = ["Hero", "Button"].map((name) => join(root, `src/components/${name}.tsx`));
  rewrite(hero, "forgive you", "love you back");
  tab.elements["#hero"].text = "Plants that love you back";
  await agent.call("resolve_edit", { id: ids.text, message: "New headline in Hero." });
  rewrite(button, "px-5", "px-8");
  rewrite(hero, "Find your", "Meet your");
  Object.assign(tab.elements["#shop"], { "padding-inline": "32px", text: "Meet your plant" });
  await agent.call("resolve_edit", { id: ids.style, message: "Wider, with the new label." });
}
