// A parent's install and a child's, through the pages alone. Only their sensors are scripted.

import { expect } from "@playwright/test";
import { agree, arrive, go, inspect, see, sheet, tap, test } from "./fixtures.js";
import { HOSPITAL, TOWN } from "./planet.js";
import { addPlace, choose, findSpot, firstRun, invite, join, open, pairBenWith, sense, shareNow } from "./setup.js";

const HOME = { lat: 52.0907, lon: 5.1214 };
const SCHOOL = { lat: 52.1018, lon: 5.1214 };
const OFFICE = { lat: 52.0801, lon: 5.1601 };

/** A sensor that reaches `to` after `seconds` and stays. It goes in real time, since earlier fixes would tell nothing. */
function sensorOnTheWay(install, from, to, seconds) {
  const began = Date.now();
  return () => {
    const part = Math.min(1, (Date.now() - began) / (1000 * seconds));
    sense(install, { lat: from.lat + (to.lat - from.lat) * part, lon: from.lon + (to.lon - from.lon) * part }, 0);
  };
}

/** Takes a fix every few seconds until `page` shows the text. */
async function senseUntil(takeFix, page, text) {
  await expect(async () => {
    takeFix();
    await expect(page.getByText(text).first()).toBeVisible({ timeout: 5000 });
  }).toPass({ intervals: [0] });
}

/** The date and the time of day on the installs' clocks, so many seconds from now. */
function clockIn(seconds) {
  const text = new Date(Date.now() + 1000 * seconds).toLocaleString("sv", { timeZone: "Europe/Amsterdam" });
  return { date: text.slice(0, 10), time: text.slice(11, 16) };
}

/** Ben and his daughter Zoe have each chosen "Where I am" with all that it proposes, and are on each other's page. */
async function family(install, relay, zoeIsAt) {
  const [ben, zoe] = [await install(), await install()];
  sense(ben, OFFICE, 0);
  sense(zoe, zoeIsAt, 1200, 1100);
  await pairBenWith(ben, { Zoe: zoe }, relay);
  return { ben, zoe };
}

test("Ben expects Zoe at school, hears nothing, hears that she is there, and follows her home", async ({
  install,
  relay,
}) => {
  const { ben, zoe } = await family(install, relay, HOME);
  await see(zoe.page, "Name your home, work or school");
  await go(ben.page, "Tell me if Zoe has not arrived", "Tell me if Zoe has not arrived");
  await ben.page.getByLabel("At", { exact: true }).fill("School");
  await ben.page.getByLabel("By", { exact: true }).fill(clockIn(75).time);
  await inspect(ben.page, "expect");
  await go(ben.page, "Save", "Hear when Zoe arrives");
  await findSpot(ben.page, SCHOOL);
  await inspect(ben.page, "propose");
  await go(ben.page, "Ask them to tell me", "Zoe");
  await see(ben.page, "Waiting for Zoe to agree to tell of School.");
  await inspect(ben.page, "proposal-waits");

  await go(zoe.page, "Today", "Today");
  await go(zoe.page, /^Ben would like to know when you arrive/, "Ben");
  await expect(zoe.page.locator(".map").first()).toContainText("School");
  await inspect(zoe.page, "proposal");
  await tap(zoe.page, "Yes");
  await see(zoe.page, "Arrivals, as far as your rules allow: School");
  expect(zoe.run(["policy", "show"]).places).toMatchObject([{ name: "School", kind: "school" }]);
  await expect(ben.page.getByText("Waiting for Zoe to agree")).toHaveCount(0);

  sense(zoe, HOME, 300);
  const atSchool = () => sense(zoe, SCHOOL, 0);
  await go(ben.page, "Today", "Today");
  await senseUntil(atSchool, ben.page, "No word that Zoe has arrived");
  await inspect(ben.page, "overdue");
  await open(ben, "Zoe");
  await addPlace(zoe, "Home", HOME);
  await senseUntil(atSchool, ben.page, "Arrived at School");
  await expect(ben.page.getByText("No word that Zoe has arrived")).toHaveCount(0);
  await inspect(ben.page, "arrived");

  await tap(ben.page, "Ask for a trip");
  await see(ben.page, "Only Zoe can start it.");
  await go(zoe.page, "Today", "Today");
  await go(zoe.page, /^Ben would like to follow your trip/, "Ben");
  await go(zoe.page, "Share my trip", "Share now");
  await expect(zoe.page.locator('[name="length"] :checked')).toHaveText("Until Home");
  await inspect(zoe.page, "trip");
  await go(zoe.page, "Share", "Ben");
  await see(zoe.page, "Ben can follow you");
  await see(ben.page, "You can follow until");
  // Any faster, and the fixes would be taken for a false jump.
  const driveHome = sensorOnTheWay(zoe, SCHOOL, HOME, 70);
  await expect(() => {
    driveHome();
    expect(ben.run(["where", "Zoe", "--last"]).trip.path.length).toBeGreaterThan(1);
  }).toPass({ intervals: [2000] });
  await expect(ben.page.locator(".map .map-path").first()).toBeAttached();
  await senseUntil(driveHome, ben.page, "Zoe has arrived");
  await expect(zoe.page.getByText("Ben can follow you")).toHaveCount(0);
  await tap(ben.page, "Ask where they are");
  await expect(ben.page.getByText("Zoe has arrived")).toHaveCount(0);
  await ben.page.getByText("The last week").click();
  await expect(ben.page.locator(".events .words > span")).toHaveText([
    "Reached the trip’s goal",
    "Left School",
    "Began a trip",
    "Arrived at School",
  ]);
  await inspect(ben.page, "last-week");
});

test("Ben asks often, and Zoe changes what he sees and shares for a while", async ({ install, planet, relay }) => {
  const { ben, zoe } = await family(install, relay, HOSPITAL);
  await see(zoe.page, "No limit on asking");
  sense(zoe, HOSPITAL, 0);
  const answers = () => zoe.run(["log"]).filter((it) => it.prompt === "request" && it.delivery === "sent").length;
  for (let asked = 1; asked <= 7; asked += 1) {
    await tap(ben.page, "Ask where they are");
    await expect.poll(answers).toBe(asked);
  }
  await see(ben.page, "You have asked six times within the hour.");
  await see(ben.page, "Their battery was at 9%.");
  ben.run(["map", "server", planet.url]);
  await ben.page.locator('[action^="streets"] button').click();
  await sheet(ben.page).locator(".primary").click();
  await expect(ben.page.getByRole("heading", { level: 2, name: HOSPITAL.name })).toBeVisible();
  await inspect(ben.page, "street");

  await go(zoe.page, /^Ben may see where you are/, "What may Ben see?");
  await expect(zoe.page.getByRole("radio", { name: /^Where I am/ })).toBeChecked();
  await inspect(zoe.page, "change");
  await choose(zoe.page, "Ben", "My city");
  await expect(zoe.page.getByRole("link", { name: /^Ben may see your city/ })).not.toContainText("No limit");
  await see(ben.page, "Somewhere around");

  sense(zoe, TOWN, 0);
  await shareNow(zoe.page, "For a while");
  await zoe.page.getByRole("radio", { name: "Area" }).check();
  await zoe.page.locator('[name="hours"]').selectOption({ label: "Until a date" });
  await zoe.page.getByLabel("Last day").fill(clockIn(3 * 86_400).date);
  await inspect(zoe.page, "share-until");
  await tap(zoe.page, "Share");
  await agree(zoe.page, "Confirm");
  await arrive(zoe.page, "Ben");
  await expect.poll(() => ben.run(["where", "Zoe", "--last"]).location.precision).toBe("area");
  await inspect(zoe.page, "running");
  await tap(zoe.page, "Stop");
  await expect(zoe.page.getByRole("button", { name: "Stop" })).toHaveCount(0);

  await shareNow(zoe.page, "Once");
  await tap(zoe.page, "Share");
  await agree(zoe.page, "Send");
  await see(ben.page, "Exact location");

  await go(zoe.page, /^Rules/, "Rules");
  await go(zoe.page, "Add a rule", "New rule");
  await zoe.page.getByLabel("Ben").check();
  await zoe.page.getByText("Only between dates").click();
  await zoe.page.getByLabel("First day").fill(clockIn(5 * 86_400).date);
  await zoe.page.getByLabel("Last day").fill(clockIn(9 * 86_400).date);
  await inspect(zoe.page, "rule-dates");
  await tap(zoe.page, "Save");
  await agree(zoe.page, "Confirm");
  await see(zoe.page, /with Ben from .+ until/);
});

test("a double tap chooses nothing, and a contact is said to see only what they do", async ({ install, relay }) => {
  const [ben, zoe] = [await install(), await install()];
  sense(ben, OFFICE, 0);
  await firstRun(ben.page, relay);
  await go(ben.page, "Invite someone", "Invite someone");
  const message = await invite(ben.page, "Zoe");
  // Android's older web views refuse this interface.
  await ben.page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await tap(ben.page, "Copy");
  await see(ben.page, "Copied.");
  await join(zoe.page, "Ben", message);

  // The page's clock stands still, so the second tap is in time however slow the machine is.
  const same = ben.page.getByRole("button", { name: "It’s the same" });
  await same.click({ trial: true });
  const { x, y, width, height } = await same.boundingBox();
  await ben.page.clock.install();
  await ben.page.clock.pauseAt(Date.now() + 60_000);
  await ben.page.mouse.click(x + width / 2, y + height / 2);
  await arrive(ben.page, "What may Zoe see?");
  await ben.page.mouse.click(x + width / 2, y + height / 2);
  await ben.page.clock.resume();
  await expect(ben.page.getByRole("radio", { name: /^Nothing yet/ })).toBeChecked();

  await ben.page.getByRole("radio", { name: /^Only at work/ }).check();
  await go(ben.page, "Save", "Where do you work?");
  await inspect(ben.page, "workplace");
  await findSpot(ben.page, OFFICE);
  await tap(ben.page, "Save");
  await agree(ben.page, "Confirm");
  await see(ben.page, "Zoe may see you only at work.");

  await tap(zoe.page, "It’s different");
  await go(ben.page, "Today", "Today");
  await see(ben.page, "Waiting for Zoe to confirm");
  await see(ben.page, "Nobody can see you");

  await go(ben.page, "Settings", "Settings");
  await go(ben.page, "Advanced", "Advanced");
  await inspect(ben.page, "advanced");
  await go(ben.page, /^Paste a message/, "Paste a message");
});

test("Zoe mends arrivals that her rules defeat, and the pages claim nothing that has not happened", async ({
  install,
  relay,
}) => {
  const { ben, zoe } = await family(install, relay, HOME);
  await see(ben.page, "Around Utrecht");
  await addPlace(zoe, "Gym", SCHOOL);
  await open(zoe, "Ben");
  await go(zoe.page, /Change$/, "What may Ben see?");
  await zoe.page.getByRole("radio", { name: /^Only at work/ }).check();
  await zoe.page.getByRole("radio", { name: "At every stay" }).check();
  await go(zoe.page, "Save", "Where do you work?");
  await go(zoe.page, "Today", "Today");
  await see(zoe.page, "Mark your workplace");
  await expect.poll(() => zoe.run(["log"])[0]).toMatchObject({ prompt: "update", disclosure: "none" });
  await zoe.page.goto(`${zoe.url}log`);
  await see(zoe.page, "Ben was updated");
  await expect(zoe.page.getByText("no update")).toHaveCount(0);

  await open(zoe, "Ben");
  await go(zoe.page, /Change$/, "What may Ben see?");
  await zoe.page.getByRole("radio", { name: "At chosen places" }).check();
  await zoe.page.getByRole("checkbox", { name: "Gym" }).check();
  await go(zoe.page, "Save", "Ben");
  await see(zoe.page, "Your rules do not let Ben see you exactly at Gym");
  await inspect(zoe.page, "arrivals-defeated");
  await tap(zoe.page, "Let them see me there");
  await agree(zoe.page, "Confirm");
  await expect(zoe.page.getByText("Your rules do not")).toHaveCount(0);
  await go(zoe.page, "Today", "Today");
  await tap(zoe.page, "Pause");
  await agree(zoe.page, "Until I resume");
  await see(zoe.page, "Sharing is paused");
  await open(zoe, "Ben");
  await see(zoe.page, "Ben gets no answer during the pause.");
  await expect(zoe.page.getByText("Your rules do not")).toHaveCount(0);

  // Under this path ntfy takes no messages, so Ben's request cannot leave.
  zoe.run(["relay", "set", `${relay}/docs/static`]);
  await tap(ben.page, "Use it");
  await expect(ben.page.getByRole("button", { name: "Use it" })).toHaveCount(0);
  await go(ben.page, "People", "People");
  await tap(ben.page, "Ask everyone");
  await see(ben.page, "Your request has not left yet.");
  await expect(ben.page.getByText("Asked")).toHaveCount(0);

  await go(zoe.page, /^Name and groups/, "Name and groups");
  await tap(zoe.page, "Remove Ben");
  await agree(zoe.page, "Remove");
  await arrive(zoe.page, "People");
  await go(zoe.page, "Invite", "Invite someone");
  await invite(zoe.page, "Ben");
  await zoe.page.goto(`${zoe.url}log`);
  await see(zoe.page, "An earlier contact, numbered to tell them from today’s Ben");
  await zoe.page.goto(`${zoe.url}share`);
  await see(zoe.page, "There is nobody to share with yet.");
});
