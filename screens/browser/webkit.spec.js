// The pages in WebKit: every one that links lead to is measured, and the script is put through its main jobs.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { DEMO, freePort, test as inChromium } from "./fixtures.js";
import { layoutFaults } from "./measure.js";
import { CLINIC } from "./planet.js";
import { startWebKit } from "./webkit.js";

const test = inChromium.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  webkit: async ({}, use) => {
    const webkit = await startWebKit(await freePort());
    await use(webkit);
    await webkit.stop();
  },
});

async function keep(webkit, name) {
  if (process.env.SCREENSHOTS)
    writeFileSync(join(process.env.SCREENSHOTS, `webkit-${name}.png`), await webkit.screenshot());
}

test("every page fits in WebKit", async ({ install, webkit }) => {
  const { url } = await install(...DEMO);
  const addresses = [url, `${url}welcome-relay`];
  const seen = new Set();
  for (const address of addresses) {
    const name = new URL(address).pathname.split("/").at(-1) || "today";
    if (seen.has(name)) continue;
    seen.add(name);
    await webkit.goto(address);
    await keep(webkit, name);
    addresses.push(
      ...(await webkit.evaluate(() => [...document.querySelectorAll("a[href]")].map((link) => link.href))),
    );
    await webkit.evaluate(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
    });
    expect.soft(await webkit.evaluate(layoutFaults, "\n"), name).toEqual([]);
  }
  expect([...seen]).toEqual(expect.arrayContaining(["person", "rule", "settings", "place", "new-place", "calendar"]));
});

test("a legend leaves no gap, and a row's choice stands beside its arrow in WebKit", async ({
  install,
  page,
  webkit,
}) => {
  const { url } = await install(...DEMO);
  await webkit.goto(`${url}rule`);
  const gap = (await webkit.box("fieldset")).bottom - (await webkit.box("fieldset > div")).bottom;
  expect(gap).toBeLessThan(1);

  // The text in a select cannot be measured, so Chromium looks for where its colour ends in a picture of it.
  await webkit.goto(`${url}advanced`);
  const box = await webkit.box('[action="settings?set=caution"] select');
  const textEnd = async ([png, { x, y, width, height }]) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(png)]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const isBlank = (column) => canvas.getImageData(x + column, y + 8, 1, height - 16).data.every((it) => it > 240);
    // The last 24 pixels hold the arrow.
    return Array.from({ length: width - 24 }, (_, column) => column).findLast((column) => !isBlank(column));
  };
  expect(box.width - (await page.evaluate(textEnd, [[...(await webkit.screenshot())], box]))).toBeLessThan(32);
});

test("streets are fetched and a place is made on a moved map in WebKit", async ({ install, planet, webkit }) => {
  const { url, run } = await install();
  run(["map", "server", planet.url]);
  const has = (selector) =>
    expect.poll(() => webkit.evaluate((it) => !!document.querySelector(it), selector)).toBe(true);
  await webkit.goto(`${url}new-place`);
  await webkit.type('[name="find"]', `${CLINIC.lat}, ${CLINIC.lon}`);
  await webkit.click(".search button");
  await has(".streets button");
  await webkit.click(".streets button");
  await has("dialog[open]");
  await webkit.click("dialog .primary");
  await has(".map-street");

  await webkit.click('[data-map="full"]');
  const screen = await webkit.evaluate(() => ({ x: 0, y: 0, width: innerWidth, height: innerHeight }));
  expect(await webkit.box(".map")).toMatchObject(screen);
  const circle = await webkit.box(".map-circle");
  await webkit.drag({ x: 100, y: 200 }, { x: 0, y: circle.height / 2 });
  await keep(webkit, "full-screen");
  await webkit.click('[data-map="small"]');
  await webkit.type('[name="name"]', "School");
  await webkit.click("[data-place] .primary");
  await has('a[href^="place?k"]');
  const [school] = run(["policy", "show"]).places;
  expect(Math.abs((school.lat - CLINIC.lat) * 111_195 - 100)).toBeLessThan(3);
});
