// What needs the user, in the real window. The first test has the real page beside it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connectAgent } from "../support/agent.js";
import { applyFive, mendButton, sendSix } from "../support/batch.js";
import { launchBrowser, Overlay } from "../support/overlay.js";
import { comment, edit, openPage, pageIn } from "../support/page.js";
import { hasPictures } from "../support/pictures.js";
import { row, withApp, withEdits } from "../support/popover.js";
import { BUTTON, shopIn } from "../support/shop.js";
import { eventually } from "../support/world.js";

const captions = () =>
  [...document.querySelectorAll(".comparison img")]
    .filter((img) => img.naturalWidth > 0)
    .map((img) => img.alt);

test("of six edits one fails, leads the window and the tray, is asked again, matches and is undone", async (t) => {
  const { world, desktop, popover } = await withApp(t);
  const notifications = await desktop.notifications();
  const shop = await shopIn(world);
  const ids = await sendSix(
    await Overlay.open(await launchBrowser(world), shop.url, { viewport: { width: 1440, height: 1000 } }),
  );
  await popover.shows(/Find your plant\s+Button\s+padding-inline\s+20px\s+→\s+40px/, row(ids.button));
  await popover.shows(/Parlour palm[^]*Move\s+after “Zebra plant”/, row(ids.move));
  await popover.find(`${row(ids.move)} img`);

  await applyFive(shop, ids);
  await popover.hasRows([ids.button]);
  await popover.shows(/Needs you\s+1[^]*Not on the page[^]*asked 40px, renders 24px/);
  await desktop.trayShows("trouble", "1");
  assert.equal((await desktop.trayLabels())[0], "1 edit needs you");
  const told = {
    title: "The page does not show 1 edit as asked",
    body: "Find your plant: padding-inline: asked 40px, renders 24px",
  };
  await eventually(() => assert.deepEqual(notifications(), [told]));

  await popover.click(row(ids.button));
  await eventually(async () =>
    assert.deepEqual(await popover.evaluate(captions), ["Before", "As asked", "After"]),
  );
  await popover.shows(/20px → 40px\s+The page has 24px[^]*Widened it with px-6 in Button\./, "main");
  assert.deepEqual([await popover.text(".diff del mark"), await popover.text(".diff ins mark")], ["5", "6"]);
  await popover.press("Ask again");
  await popover.shows(/Saved\. The agent is idle/, "footer");
  await mendButton(shop, ids);
  await popover.shows(/Applied/, ".outcome[data-tone=good]");
  await eventually(async () => assert.deepEqual(await popover.evaluate(captions), ["Before", "After"]));
  await desktop.trayShows("idle", "");

  await popover.press("Undo edit");
  const [undo] = (await shop.agent.call("watch_edits", { claim: true })).annotations;
  await popover.press("Back");
  await popover.shows(/Undo\s+Find your plant[^]*40px\s+→\s+20px/, row(undo.id));
  shop.rewrite(BUTTON, "px-10", "px-5");
  assert.equal((await shop.resolve(undo.id)).verdict, "matched");
  await hasPictures(shop.agent, undo.id, ["before", "asked", "after"]);

  await popover.keys("Control+2");
  await popover.click(row(ids.card));
  await popover.shows(/2 other elements changed in the same way/, ".outcome");
  await popover.press("Only this one");
  assert.match(await shop.claim(ids.card), /Only this one/);
});

test("a refusal and an empty resolve stay until they are seen, which can be undone", async (t) => {
  const { desktop, popover, agent, ids } = await withEdits(t, 3);
  const notifications = await desktop.notifications();
  await agent.call("dismiss_edit", { id: ids[2], reason: "It is <b>fixed</b> by the theme." });
  await popover.shows(/Declined by test-agent[^]*It is <b>fixed<\/b> by the theme\./, row(ids[2]));
  const told = {
    title: "test-agent declined 1 edit",
    body: "Buy: It is &lt;b&gt;fixed&lt;/b&gt; by the theme.",
  };
  await eventually(() => assert.deepEqual(notifications(), [told]));
  await agent.call("resolve_edit", { id: ids[1], message: "Left unchanged" });
  await popover.shows(/Nothing changed[^]*Left unchanged/, row(ids[1]));
  await popover.hasRows([ids[1], ids[2], ids[0]]);

  await popover.drag(ids[2], 0.5);
  await popover.shows(/Marked 1 annotation seen/);
  await popover.press("Undo");
  await popover.hasRows([ids[1], ids[2], ids[0]]);
  await popover.keys("Home");
  const { y } = await popover.rect(row(ids[1]));
  desktop.xdotool("mousemove", "--window", desktop.windows()[0], 100, y + 20, "click", 3);
  await popover.click("[role=menuitem]", "Mark seen");
  await popover.hasRows([ids[2], ids[0]]);
  await popover.press("Mark all seen");
  await popover.hasRows([ids[0]]);
  await desktop.trayShows("waiting", "1");

  await popover.fill("Search", "button2");
  await popover.press("Show 1 in Dismissed");
  await popover.hasRows([ids[2]]);
  await popover.keys("Control+,");
  await popover.shows(/Launch at login/);
  await popover.keys("Escape");
  await popover.find("[aria-pressed=true]", "Dismissed");
});

test("with twelve projects the question is first, and the list keeps its room", async (t) => {
  const { world, desktop, popover } = await withApp(t);
  const names = ["clientA/web", "clientB/web", ...Array.from({ length: 10 }, (_, number) => `app${number}`)];
  const sent = [];
  for (const name of names) {
    const root = world.project(name);
    sent.push({ root, id: await (await pageIn(world, root)).send("edit", edit()) });
  }
  for (const number of [1, 2, 3]) await openPage(world, { origin: `http://localhost:${number}` });
  const [asked, worked] = sent;
  await (await connectAgent(world, asked.root)).call("reply_to_edit", { id: asked.id, message: "Which?" });
  await (await connectAgent(world, worked.root, { name: "zed" })).call("acknowledge_edit", { id: worked.id });

  await eventually(async () => assert.equal((await popover.rows())[0], asked.id));
  await popover.shows(/clientA\/web/, row(asked.id));
  await popover.shows(/3 pages are refused or have no project/);
  await popover.shows(/No agent in 10 projects/, "footer");
  assert.ok((await popover.rect("[role=treegrid]")).height > 380);
  await eventually(async () => {
    const labels = await desktop.trayLabels();
    assert.ok(
      labels.includes("clientB/web: zed is working") && labels.includes("4 more projects"),
      labels.join(),
    );
  });

  const [, second] = await popover.rows();
  await popover.click(".fold");
  await eventually(async () => assert.ok(!(await popover.rows()).includes(second)));
  await popover.click(row(asked.id));
  await popover.shows(/1 of 11/, ".screen-header");
  await popover.press("Next");
  await popover.shows(/2 of 11/, ".screen-header");
  await popover.keys("Alt+Up");
  await popover.shows(/Which\?/, "main");

  // The answered one goes to its project, and the list stays at its top.
  await popover.fill("Reply", "This");
  await popover.keys("Enter");
  await popover.shows(/Waiting/, ".outcome");
  await popover.keys("Escape");
  await popover.hasSelected((await popover.rows())[0]);
  assert.equal(await popover.evaluate(() => document.querySelector(".list").scrollTop), 0);
});

test("rows and details keep what matters of long, right-to-left and unusual edits", async (t) => {
  const { popover, page } = await withEdits(t, 1);
  const sentence = "أضف هذا النبات الجميل إلى سلة التسوق الخاصة بك اليوم قبل نفاد الكمية المتوفرة";
  const textChange = { originalText: sentence, newText: sentence.replace("الجميل", "الرائع") };
  const arabic = await page.send("edit", edit("arabic", { changes: [], textChange, source: null }));
  const startIsShown = (selector) => {
    const label = document.querySelector(`${selector} strong`);
    const range = document.createRange();
    range.setStart(label.firstChild, 0);
    range.setEnd(label.firstChild, 3);
    const [word, box] = [range.getBoundingClientRect(), label.getBoundingClientRect()];
    return label.scrollWidth > label.clientWidth && word.left >= box.left && word.right <= box.right + 1;
  };
  await popover.find(row(arabic));
  assert.ok(await popover.evaluate(startIsShown, row(arabic)));
  await popover.click(row(arabic));
  await popover.find("button:disabled", "Open in editor");
  assert.deepEqual([await popover.text("del"), await popover.text("ins")], ["الجميل", "الرائع"]);
  await popover.press("Back");

  const exportMarkdown = "@<Card>\npath: #a\ntext: Sencha\n\n@<Card>\ntext: Assam";
  const source = { file: `/${"deep/".repeat(30)}${"Long".repeat(20)}.jsx` };
  await popover.click(row(await page.send("comment", { ...comment("Align these"), exportMarkdown, source })));
  await popover.shows(
    /^Selected elements\s+Card\s+Sencha\s+Card\s+Assam\s*$/,
    "[aria-label='Selected elements']",
  );
  await popover.shows(/^…\/deep\/deep/, "[aria-label=Element] .path");
});
