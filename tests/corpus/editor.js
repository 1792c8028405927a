// Makes a case's ask in the real overlay, and sends it.

import assert from "node:assert/strict";
import { Overlay } from "../support/overlay.js";
import { setStyle } from "./controls.js";

const part = (name) => `[data-direct-edit="${name}"]`;
const EDIT_ROUTE = "**/v1/annotations/edit";

export class Editor extends Overlay {
  #tab;
  #element;

  constructor(tab) {
    super();
    this.page = tab.page;
    this.#tab = tab;
  }

  async preview(selector, { styles = {}, text, move }) {
    const element = this.#tab.find(selector);
    this.#element = await element.elementHandle();
    await this.page.keyboard.press("Control+.");
    await this.page.locator(part("overlay")).waitFor({ state: "attached" });
    await this.#select(element);
    if (move) await this.#drag(element, move);
    if (text) await this.setText(text);
    for (const [property, value] of Object.entries(styles)) await setStyle(element, property, value);
  }

  /** Returns the edit's id, having checked that the overlay sent what the case asks. */
  async send({ styles = {}, text, move, scope }) {
    // Overlay 0.2.6 has no scope, which later ones send as `type`.
    const addScope = (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), type: scope } });
    if (scope) await this.page.route(EDIT_ROUTE, addScope);
    const id = await this.sendEdit();
    if (scope) await this.page.unroute(EDIT_ROUTE);

    const { element, changes, textChange, moveChange } = JSON.parse(this.sent.at(-1));
    const sent = {
      isElement: await this.#element.evaluate(
        (node, selector) => node.matches(selector),
        element.domSelector,
      ),
      styles: Object.fromEntries(changes.map(({ cssProperty, cssValue }) => [cssProperty, cssValue])),
      text: textChange?.newText,
      isMove: moveChange !== null,
    };
    assert.deepEqual(sent, { isElement: true, styles, text, isMove: move !== undefined });
    return id;
  }

  // A click selects the nearest child of a flex container, and a second one what is under the pointer.
  async #select(element) {
    await element.scrollIntoViewIfNeeded();
    const box = await element.boundingBox();
    const point = [box.x + Math.min(6, box.width / 2), box.y + box.height / 2];
    await this.page.mouse.click(...point);
    for (let attempt = 0; attempt < 10; attempt++) {
      const selected = await this.page.locator(part("selection-overlay")).boundingBox();
      const tag = await this.page.locator(`${part("panel")} code`).textContent();
      const relation = await element.evaluate(relationTo, { selected, tag });
      if (relation === "same") return;
      if (relation === "inside") {
        await this.page.getByRole("button", { name: "Select parent element" }).click();
      } else {
        await this.page.mouse.click(...point);
        // The overlay waits 300 ms for a double click.
        await this.page.waitForTimeout(400);
      }
    }
    throw new Error(`The overlay does not select ${element}.`);
  }

  async #drag(element, { before, after }) {
    const anchor = await this.#tab.find(before ?? after).elementHandle();
    const { from, to } = await element.evaluate(dragPoints, { anchor, isBefore: before !== undefined });
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 8 });
    // The overlay reads the place to drop from its last render.
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50))));
    await this.page.mouse.up();
    const neighbour = before ? "nextElementSibling" : "previousElementSibling";
    const arrived = await this.#element.evaluate(
      (node, [key, other]) => node[key] === other,
      [neighbour, anchor],
    );
    assert.ok(arrived, "The overlay dropped the element elsewhere.");
  }
}

/** Runs in the page. The overlay shows only the box and the tag of what it has selected. */
function relationTo(element, { selected, tag }) {
  const isSelected = (node) => {
    const box = node.getBoundingClientRect();
    const isSameBox = Object.keys(selected).every((key) => Math.abs(box[key] - selected[key]) < 1);
    return isSameBox && tag === `<${node.localName}>`;
  };
  if (isSelected(element)) return "same";
  return [...element.querySelectorAll("*")].some(isSelected) ? "inside" : "outside";
}

/** Runs in the page. The overlay drops into the innermost block under the pointer, so `to` is in a gap. */
function dragPoints(element, { anchor, isBefore }) {
  const isFlex = (node) => getComputedStyle(node).display.endsWith("flex") && node.children.length > 1;
  const own = element.getBoundingClientRect();
  // A flex item has a handle at its centre, which keeps it in its parent and so needs no gap.
  const hasHandle =
    element.parentElement === anchor.parentElement && isFlex(element.parentElement) && !isFlex(element);
  const from = hasHandle
    ? { x: own.x + own.width / 2, y: own.y + own.height / 2 }
    : { x: own.x + 3, y: own.y + 3 };

  const box = anchor.getBoundingClientRect();
  const neighbour = (anchor.nextElementSibling ?? anchor.previousElementSibling)?.getBoundingClientRect();
  const isRow = neighbour && neighbour.top < box.bottom && box.top < neighbour.bottom;
  const to = isRow
    ? { x: isBefore ? box.left - 2 : box.right + 2, y: box.y + box.height / 2 }
    : { x: box.x + box.width / 2, y: isBefore ? box.top - 2 : box.bottom + 2 };
  return { from, to };
}
