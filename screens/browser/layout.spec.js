// Every page on a small phone: in a made-up right-to-left language, with large text, and in German.
// Nothing here is found by its words, so that the same walk serves every language.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { DEMO, sheet, test } from "./fixtures.js";
import { allText, layoutFaults } from "./measure.js";
import { HOSPITAL, northOf, TOWN } from "./planet.js";
import { sense } from "./setup.js";

const SCREEN = { width: 360, height: 740 };
const PASSPHRASE = "four quite random words";
const LONG_NAME = "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwaren";

// The made-up language ends each word with "ä". These words come from elsewhere, and so do not.
const NOT_FROM_MESSAGES = [
  `${LONG_NAME} Ana Ben Cleo Dev Elif Finn Gus School Family Friends Colleagues Home Office Park Market Clinic Canal café Climbing gym`,
  "Utrecht Barcelona Lisbon Rotterdam Amsterdam Thereabouts English Deutsch Español",
  `${HOSPITAL.name} Carrer Llarg Test mappers`,
  // ICU4X writes dates and lists.
  "Monday Tuesday Wednesday Thursday Friday Saturday Sunday Mon Tue Wed Thu Fri Sat Sun May Jun June and or",
  // Addresses, formats, and the credit for towns.
  "https http ntfy sh example org tb GPX GeoJSON CSV GeoNames CC BY data source coop protomaps openstreetmap v pmtiles",
  "www mlat mlon map docs terms age",
].flatMap((line) => line.split(" "));

/** The names of all pages, from the app's own table of routes. */
function routes() {
  const source = readFileSync(join(import.meta.dirname, "../src/routes.rs"), "utf8");
  const pages = source.slice(0, source.indexOf("pub fn form"));
  return [...pages.matchAll(/"([a-z-]*)" =>/g)].map((match) => match[1]);
}

/** Keeps a picture of the whole page. Playwright's `fullPage` would put the size of the text back to 100%. */
async function photograph(page, name) {
  const height = await page.evaluate(() => document.documentElement.scrollHeight);
  if (!(await sheet(page).isVisible())) await page.setViewportSize({ ...SCREEN, height });
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  await page.setViewportSize(SCREEN);
}

/** Waits for the `close` event too, since the page sends no other form until then. */
function closeSheet(page) {
  return sheet(page).evaluate(async (dialog) => {
    dialog.close();
    await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  });
}

/** Measures each screen that it is taken to, and remembers which pages it has seen. */
class Walk {
  seen = new Set();

  constructor(label, language, textSize) {
    this.label = label;
    this.language = language;
    this.fontSize = `${(16 * textSize) / 100}px`;
  }

  async check(page, name) {
    // A page's elements can be found before its styles have arrived.
    await page.waitForLoadState();
    this.seen.add(new URL(page.url()).pathname.split("/").at(-1));
    const found = await page.evaluate(() => ({
      language: document.documentElement.lang,
      fontSize: getComputedStyle(document.documentElement).fontSize,
    }));
    expect(found, name).toEqual({ language: this.language, fontSize: this.fontSize });
    expect.soft(await page.evaluate(layoutFaults, LONG_NAME), name).toEqual([]);
    if (this.language === "ar-XB") {
      const words = new Set((await page.evaluate(allText)).match(/\p{L}+([’-]\p{L}+)*/gu));
      const english = [...words].filter((word) => !word.endsWith("ä") && !NOT_FROM_MESSAGES.includes(word));
      expect.soft(english, `untranslated on ${name}`).toEqual([]);
    }
    if (process.env.SCREENSHOTS) await photograph(page, `${this.label}-${name.replaceAll(/\W+/g, "-")}`);
  }

  /** Checks a page with everything unfolded, and then each sheet that can be opened without changing anything. */
  async checkWithSheets(page, name) {
    await page.evaluate(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
      for (const radio of document.querySelectorAll('[value="some"], [value="time"], [value="own"]')) radio.click();
    });
    await this.check(page, name);
    // Removing a rule that shares needs no sheet.
    const openers = page.locator('[data-open], form:not([action^="rule-remove"]) > .danger');
    for (const [index, opener] of (await openers.all()).entries()) {
      await opener.dispatchEvent("click");
      await sheet(page).waitFor();
      await this.check(page, `${name} sheet ${index}`);
      await closeSheet(page);
    }
  }

  /** Follows links from these addresses. Of those that differ only in their values, it takes the first. */
  async crawl({ page, url }, prefix, addresses) {
    const kinds = new Set();
    for (const address of addresses) {
      const target = new URL(address, url);
      const kind = [target.pathname.split("/").at(-1) || "today", ...target.searchParams.keys()].join(" ");
      if (kinds.has(kind)) continue;
      kinds.add(kind);
      await page.goto(target.href);
      addresses.push(...(await page.$$eval("a[href]:not([download])", (links) => links.map((link) => link.href))));
      await this.checkWithSheets(page, prefix + kind);
    }
  }

  async visit({ page, url }, prefix, addresses) {
    for (const address of addresses) {
      await page.goto(url + address);
      await this.check(page, prefix + address);
    }
  }
}

const submit = (page) => page.locator("main .button.primary").first().click();

async function firstRun(walk, { page, url }, relay) {
  await walk.check(page, "welcome");
  await submit(page);
  await page.waitForURL(/welcome-relay/);
  await walk.check(page, "welcome-relay");
  await page.locator('[value="own"]').check();
  await page.locator('[name="url"]').fill("nonsense");
  await submit(page);
  await page.locator("#refusal").waitFor();
  await walk.check(page, "welcome-relay refused");
  await page.locator('[name="url"]').fill(relay);
  await submit(page);
  await page.waitForURL(url);
}

/** Pairs the new install with the demo, whose owner gives it a name that is too long for any line. */
async function pair(walk, fresh, demo) {
  await fresh.page.goto(`${fresh.url}invite`);
  await fresh.page.locator('[name="name"]').fill(LONG_NAME);
  await submit(fresh.page);
  await fresh.page.locator(".qr").waitFor();
  await walk.check(fresh.page, "invited");
  await demo.page.goto(`${demo.url}join`);
  await demo.page.locator('[name="link"]').fill(await fresh.page.locator(".sealed").inputValue());
  await demo.page.locator('[name="name"]').fill(LONG_NAME);
  await submit(demo.page);
  await sheet(demo.page).waitFor();
  await walk.check(demo.page, "join sheet");
  await sheet(demo.page).locator(".primary").click();
  await fresh.page.locator(".code").waitFor();
  await walk.check(fresh.page, "compare");
  await expect(fresh.page.locator(".code")).toHaveCSS("direction", "ltr");
  await walk.visit(demo, "long name ", ["people", "rule", "share", "safety", "./", "banner"]);
  await walk.visit(fresh, "", [`workplace${new URL(fresh.page.url()).search}`]);
}

async function acceptAndExport(walk, { page, url }) {
  await page.goto(`${url}suggestions`);
  await submit(page);
  await page.locator("#toast button").waitFor();
  await walk.check(page, "accepted");
  await page.goto(`${url}export`);
  await submit(page);
  await page.locator("[download]").waitFor();
  await walk.check(page, "working");
}

/** Pairs Ben with Ana, and gives her his exact location but for health places. */
async function shareWithAna(walk, ben, ana, relay) {
  for (const each of [ben, ana]) each.run(["relay", "set", relay]);
  ana.run(["pair", "join", "Ben", ben.run(["pair", "invite", "Ana"]).link]);
  await expect.poll(() => ben.run(["pair", "list"])[0].code).toBeTruthy();
  ben.run(["pair", "confirm", "Ana"]);
  await ben.page.bringToFront();
  await ben.page.goto(ben.url);
  await expect.poll(() => ana.run(["pair", "list"])[0].code).toBeTruthy();
  ana.run(["pair", "confirm", "Ben"]);
  await ben.page.locator('a[href^="choice"]').click();
  await ben.page.locator('[name="choice"][value="exact"]').check();
  await walk.check(ben.page, "first choice");
  await submit(ben.page);
  await ben.page.waitForURL(/person/);
  ben.run(["expect", "Ana", "School", "--by", "08:15", "--days", "mon,tue"]);
  ana.run(["propose", "Ben", "--trip"]);
  await ben.page.locator('a[href*="how=trip"]').waitFor();
  await walk.check(ben.page, "asked for a trip");
}

async function visitHospital(walk, ben, planet) {
  sense(ben, TOWN, 900);
  await walk.visit(ben, "no streets ", ["./", "hide", "maps", "share", "share?how=once"]);
  ben.run(["map", "server", planet.url]);
  await ben.page.goto(ben.url);
  await ben.page.locator('[action^="streets"] button').click();
  await sheet(ben.page).locator(".primary").click();
  await expect.poll(() => ben.run(["map", "list"])).toHaveLength(1);
  sense(ben, HOSPITAL, 600, 480, 360);
  await ben.page.goto(ben.url);
  await ben.page.locator('[action^="something-else"]').waitFor();
  await walk.check(ben.page, "at the hospital");
  await walk.visit(ben, "hospital ", ["hide"]);
}

async function passClinic(walk, ben) {
  const { page, url, run } = ben;
  const clinic = northOf(TOWN, -220);
  for (const [name, { lat, lon }] of Object.entries({ Clinic: clinic, Market: northOf(clinic, -250) })) {
    run(["place", "set", name, "--at", `${lat},${lon}`]);
  }
  await page.goto(`${url}places`);
  const place = await page.locator('a[href^="place?k"]', { hasText: "Clinic" }).getAttribute("href");
  await page.goto(url + place.replace("place", "hide"));
  await walk.check(page, "hide named");
  await submit(page);
  await page.waitForURL(url);
  await page.goto(url + place);
  await walk.check(page, "hidden place");

  sense(ben, TOWN, 0);
  await walk.visit(ben, "held back ", ["./", "share?how=trip"]);
  await submit(page);
  await page.locator('[name="lift-zones"]').waitFor();
  await walk.check(page, "trip sheet");
  await sheet(page).locator(".primary").click();
  await page.waitForURL(/person/);
  await walk.check(page, "trip held back");
}

/** Restores a backup of the install `former` on the new install `next`. */
async function restore(walk, former, next) {
  const file = join(former.folder, "Ben.age");
  await former.page.goto(`${former.url}backup`);
  for (const field of await former.page.locator('[type="password"]').all()) await field.fill(PASSPHRASE);
  await submit(former.page);
  const [download] = await Promise.all([
    former.page.waitForEvent("download"),
    former.page.locator("[download]").click(),
  ]);
  await download.saveAs(file);
  await next.page.goto(`${next.url}restore`);
  await next.page.locator('[type="file"]').setInputFiles(file);
  await next.page.locator('[type="password"]').fill(PASSPHRASE);
  await walk.check(next.page, "restore picked");
  await submit(next.page);
  await next.page.locator('[action="working"] .primary').waitFor();
  await walk.check(next.page, "restored");
  await submit(next.page);
  await next.page.waitForURL(next.url);
}

/** Opens the page of an install's only contact, and waits for `selector` there. */
async function openContact({ page, url }, selector) {
  await page.goto(`${url}people`);
  await page.goto(url + (await page.locator('a[href^="person?"]').getAttribute("href")));
  await page.locator(selector).waitFor();
}

async function agreeToNewPhone(walk, { former, next, ana }) {
  const confirm = '[action^="keys-confirm"] button';
  await former.page.goto(former.url);
  await former.page.locator('.warning [action="not-me"] button').click();
  await sheet(former.page).waitFor();
  await walk.check(former.page, "not me sheet");
  await closeSheet(former.page);
  for (const each of [next, ana]) await openContact(each, confirm);
  for (const [name, each] of Object.entries({ former, next, ana })) {
    await walk.visit(each, `offered ${name} `, ["./", "people", "safety"]);
  }
  for (const [name, each] of Object.entries({ next, ana })) {
    await openContact(each, confirm);
    await walk.check(each.page, `new code ${name}`);
    await each.page.locator(confirm).click();
    await each.page.locator(confirm).waitFor({ state: "detached" });
    await walk.check(each.page, `agreed ${name}`);
  }
  await openContact(former, 'a[href^="join"]');
  await walk.check(former.page, "replaced");
  for (const [name, each] of Object.entries({ former, ana })) {
    await walk.visit(each, `replaced ${name} `, ["./", "safety"]);
  }
}

async function losePhone(walk, ana) {
  await openContact(ana, '[action^="lost"]');
  await ana.page.locator('[action^="lost"] button').click();
  await sheet(ana.page).locator(".destructive").click();
  await ana.page.locator('a[href^="join"]').waitFor();
  await walk.check(ana.page, "lost");
}

const CASES = [
  { label: "ar-XB", language: "ar-XB", systemLocale: "ar_XB", textSize: 100 },
  { label: "large", language: "en", systemLocale: "en_GB", textSize: 200 },
  { label: "german", language: "de", systemLocale: "de_DE", textSize: 100 },
];

test.use({ viewport: SCREEN, deviceScaleFactor: 1 });

for (const { label, language, systemLocale, textSize } of CASES) {
  test.describe(label, () => {
    test.use({ systemLocale, textSize });

    test(`every page fits in ${language} at ${textSize}% text`, async ({ install, relay }) => {
      const walk = new Walk(label, language, textSize);
      const demo = await install(...DEMO);
      await demo.page.locator('a[href="suggestions"]').waitFor();
      // Only a phone links to the pages about permissions, and only an upgraded install to the offer.
      await walk.crawl(demo, "", ["./", "permissions", "welcome-permissions", "health-offer"]);
      await walk.visit(demo, "last ", ["welcome-permissions?step=2"]);
      await acceptAndExport(walk, demo);

      const fresh = await install(...DEMO.slice(1));
      await firstRun(walk, fresh, relay);
      await walk.visit(fresh, "empty ", ["./", "people", "review", "rules", "timeline", "places", "suggestions"]);
      await walk.visit(fresh, "empty ", ["safety"]);
      await pair(walk, fresh, demo);
      expect(routes().filter((name) => !walk.seen.has(name))).toEqual([]);
    });

    test(`hiding fits in ${language} at ${textSize}% text`, async ({ install, planet, relay }) => {
      const walk = new Walk(label, language, textSize);
      const ben = await install();
      await shareWithAna(walk, ben, await install(), relay);
      await visitHospital(walk, ben, planet);
      await passClinic(walk, ben);
      ben.run(["--yes", "rule", "add", "share", "Ana"]);
      await walk.visit(ben, "one rule ", ["health-offer"]);
    });

    test(`a move to a new phone fits in ${language} at ${textSize}% text`, async ({ install, relay }) => {
      const walk = new Walk(label, language, textSize);
      const [former, next, ana] = [await install(), await install(), await install()];
      await shareWithAna(walk, former, ana, relay);
      await expect.poll(() => ana.run(["pair", "list"])[0].code).toBeTruthy();
      ana.run(["pair", "confirm", "Ben"]);
      await expect.poll(() => former.run(["pair", "list"])[0].stage).toBe("paired");
      await restore(walk, former, next);
      await agreeToNewPhone(walk, { former, next, ana });
      await losePhone(walk, ana);
    });
  });
}

test.describe("right to left", () => {
  test.use({ systemLocale: "ar_XB" });

  test("the page and its arrows are mirrored, and a map is not", async ({ install }) => {
    const { page, url } = await install(...DEMO);
    await page.goto(`${url}timeline`);
    await expect(page.locator("html")).toHaveAttribute("dir", "rtl");
    const earlier = page.locator(".day a").first();
    expect((await earlier.boundingBox()).x).toBeGreaterThan(180);
    await expect(earlier.locator(".icon")).toHaveCSS("scale", "-1 1");
    const chevron = page.locator("a.row > .icon").first();
    expect((await chevron.boundingBox()).x).toBeLessThan(180);
    await expect(chevron).toHaveCSS("scale", "-1 1");
    await expect(page.locator(".map-picture > svg")).toHaveCSS("direction", "ltr");
    await expect(page.locator(".map-picture > svg")).toHaveCSS("scale", "none");
  });
});

test("the measuring finds each kind of fault", async ({ page }) => {
  await page.setContent(`<!doctype html>
    <p style="width: 30px; overflow-wrap: anywhere">Narrow</p>
    <p style="width: 30px; overflow: hidden">Clipped</p>
    <p><span style="position: absolute">Above</span>Beneath</p>
    <select style="width: 40px"><option>Shortened</option></select>
    <p style="width: 400px">Wide</p>`);
  expect(await page.evaluate(layoutFaults, LONG_NAME)).toEqual([
    '"Narrow" is broken',
    '"Clipped" sticks out',
    '"Above" overlaps "Beneath"',
    '"Shortened" is cut off',
    "it scrolls sideways",
  ]);
});
