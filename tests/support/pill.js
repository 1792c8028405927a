// Drives the pill. SCREENSHOTS=folder keeps a picture of each state, light and dark, wide and at a phone's width.

import assert from "node:assert/strict";
import { join } from "node:path";
import { eventually } from "./world.js";

export const pill = (page) => page.locator("redline-indicator .pill");
export const panel = (page) => page.getByRole("dialog", { name: "Redline" });
export const rowIn = (page, id) => page.locator(`redline-indicator [data-id="${id}"]`);

export async function shows(page, label) {
  await eventually(async () => assert.equal(await pill(page).textContent(), label));
  if (!process.env.SCREENSHOTS) return;
  const viewport = page.viewportSize();
  for (const size of [{ width: 390, height: 760 }, viewport]) {
    await page.setViewportSize(size);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await page.waitForTimeout(400);
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${label} ${colorScheme} ${size.width}.png`),
      });
    }
  }
}

export async function openPanel(page) {
  if (!(await panel(page).isVisible())) await pill(page).click();
  await page.locator("redline-indicator .panel:not(.loading)").waitFor();
}

export async function pressInRow(page, id, name) {
  await openPanel(page);
  await rowIn(page, id).getByRole("button", { name, exact: true }).click();
}

export function rowShows(page, id, pattern) {
  return eventually(async () => assert.match(await rowIn(page, id).innerText(), pattern));
}
