// The first run and pairing, through the pages alone, and a scripted sensor.

import { expect } from "@playwright/test";
import { agree, arrive, go, tap } from "./fixtures.js";

/** Taps a field, as a person must before typing unless it has the focus, and fills it. */
export async function type(field, text) {
  if (!(await field.evaluate((element) => element === document.activeElement))) await field.click();
  await field.fill(text);
}

export async function firstRun(page, relay) {
  await go(page, "Get started", "How messages travel");
  await page.getByRole("radio", { name: "Another relay" }).check();
  await type(page.getByLabel("Address"), relay);
  await go(page, "Finish", "Today");
}

/** From the page "Invite someone". Gives the message to pass on. */
export async function invite(page, name) {
  await type(page.getByLabel("Their name"), name);
  await go(page, "Make an invitation", name);
  return page.getByLabel("The invitation link").inputValue();
}

/** From the welcome screen or from People. */
export async function join(page, name, message) {
  await go(page, "I have an invitation", "Accept an invitation");
  await type(page.getByLabel("The link"), message);
  await type(page.getByLabel("Their name"), name);
  await tap(page, "Continue");
  await agree(page, "Accept");
  await arrive(page, name);
}

export async function compareCodes(first, second) {
  await expect(first.locator(".code")).toHaveText(await second.locator(".code").innerText());
  await tap(first, "It’s the same");
  await tap(second, "It’s the same");
}

/** Answers the question at the end of pairing. */
export async function choose(page, name, answer) {
  await arrive(page, `What may ${name} see?`);
  await page.getByRole("radio", { name: new RegExp(`^${answer}`) }).check();
  await go(page, "Save", name);
}

/** Takes Ben through the first run, and pairs him with each of `contacts`. All give each other their exact location. */
export async function pairBenWith(ben, contacts, relay) {
  await firstRun(ben.page, relay);
  for (const [name, { page }] of Object.entries(contacts)) {
    await ben.page.goto(`${ben.url}invite`);
    await join(page, "Ben", await invite(ben.page, name));
    await compareCodes(ben.page, page);
    await choose(ben.page, name, "Where I am");
    await choose(page, "Ben", "Where I am");
  }
}

/** Opens a contact's page. */
export async function open({ page, url }, name) {
  await page.goto(`${url}people`);
  await go(page, new RegExp(`^${name}`), name);
}

/** Records a fix at one spot for each of these moments, which are seconds ago. */
export function sense({ run }, { lat, lon }, ...secondsAgo) {
  for (const seconds of secondsAgo) {
    const time = new Date(Date.now() - 1000 * seconds).toISOString();
    run(["record"], JSON.stringify({ lat, lon, time, accuracy: 10, battery: 9 }));
  }
}

/** Moves the map of a page that picks a place to a spot, by a search. */
export async function findSpot(page, { lat, lon }) {
  await page.getByLabel("Name, coordinates or link").fill(`${lat}, ${lon}`);
  await tap(page, "Search");
  await expect(page.locator('[name="lat"]')).toHaveValue(new RegExp(`^${`${lat}`.slice(0, 5)}`));
}

export async function addPlace({ page, url }, name, spot) {
  await page.goto(`${url}new-place`);
  await findSpot(page, spot);
  await page.getByLabel("Name", { exact: true }).fill(name);
  await go(page, "Save", "Places");
}

/** Opens "Share now" from Today or a contact's page, and picks one of its three ways. */
export async function shareNow(page, how) {
  await go(page, "Share now", "Share now");
  await page.getByLabel(how, { exact: true }).check();
}
