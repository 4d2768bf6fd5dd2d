// What the tests of maps and of places both do.

import { expect } from "@playwright/test";
import { see, tap } from "./fixtures.js";

export const picture = (page) => page.locator(".map-picture > svg");

/** Chooses the test's own map server, through the pages. No test may download from the usual one. */
export async function chooseServer(page, url, planet) {
  await page.goto(`${url}maps`);
  await page.getByText("Map server", { exact: true }).click();
  await page.getByLabel("Address").fill(planet.url);
  await tap(page, "Save");
  await see(page, "Saved.");
}

/** What the picture that Rust last drew looks at, without the noise in the last digits. */
export async function viewOf(page) {
  const numbers = (await page.locator(".map").getAttribute("data-view")).split(",");
  const [lat, lon, zoom] = numbers.map((number) => Number(Number(number).toFixed(5)));
  return { lat, lon, zoom };
}

/** Waits until the picture is neither shifted nor scaled, as it is once it has been drawn again. */
export async function rested(page) {
  const isAtRest = (element) => {
    const { a, e, f } = new DOMMatrix(element.style.transform);
    return Math.abs(a - 1) + Math.abs(e) + Math.abs(f) < 0.01;
  };
  await expect.poll(() => page.locator(".map-picture").evaluate(isAtRest)).toBe(true);
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page, from, by) {
  // A new page takes no taps for a moment, and the mouse does not wait for that as a locator does.
  await expect(page.locator("html.resting")).toHaveCount(0);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + by.x, from.y + by.y, { steps: 4 });
  await page.mouse.up();
}
