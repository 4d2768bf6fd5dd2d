// Ben keeps a place to himself: a hospital that only his map knows, the spot where he is, and the way to a clinic.

import { expect } from "@playwright/test";
import { agree, arrive, go, inspect, see, sheet, tap, test } from "./fixtures.js";
import { chooseServer, picture } from "./maps.js";
import { HOSPITAL, northOf, TOWN } from "./planet.js";
import { choose, compareCodes, firstRun, invite, join, open, sense, shareNow } from "./setup.js";

/** Pairs Ben with another install, as far as the question of what they may see. */
async function pair(ben, name, { page }) {
  await ben.page.goto(`${ben.url}invite`);
  await join(page, "Ben", await invite(ben.page, name));
  await compareCodes(ben.page, page);
  await choose(page, "Ben", "Nothing yet");
  await arrive(ben.page, `What may ${name} see?`);
}

/** Ben is in town, and lets Ana see where he is. */
async function benAndAna(install, relay) {
  const [ben, ana] = [await install(), await install()];
  sense(ben, TOWN, 1200);
  await firstRun(ben.page, relay);
  await pair(ben, "Ana", ana);
  await choose(ben.page, "Ana", "Where I am");
  await see(ana.page, "Around Barcelona");
  return { ben, ana };
}

/** Asks from Ben's page, and gives what his log says that he sent. */
async function ask(asker, ben) {
  const requests = () => ben.run(["log"]).filter((entry) => entry.prompt === "request");
  const earlier = requests().length;
  await open(asker, "Ben");
  await tap(asker.page, "Ask where they are");
  await expect.poll(requests).toHaveLength(earlier + 1);
  return requests()[0].disclosure;
}

/** The latitude of the last position that has come from Ben. */
const lastSeenBy = ({ run }) => run(["where", "Ben", "--last"]).location.lat;

test("on a first visit to a hospital, Ben's friend gets nothing and his partner gets the position", async ({
  install,
  planet,
  relay,
}) => {
  const { ben, ana } = await benAndAna(install, relay);
  const cleo = await install();
  await pair(ben, "Cleo", cleo);
  await ben.page.getByRole("radio", { name: /^Where I am/ }).check();
  await ben.page.getByRole("switch", { name: /^Also at health places/ }).check();
  await inspect(ben.page, "choice-health");
  await choose(ben.page, "Cleo", "Where I am");

  await chooseServer(ben.page, ben.url, planet);
  sense(ben, TOWN, 900);
  await go(ben.page, "Today", "Today");
  await see(ben.page, "Get streets to hide a first visit");
  await inspect(ben.page, "today-needs-streets");
  await tap(ben.page, "Get streets");
  await agree(ben.page, "Download");
  await expect.poll(() => ben.run(["map", "list"])).toHaveLength(1);

  // This is on the grounds, and too far from the label for that alone to hide it.
  const ward = northOf(HOSPITAL, 130);
  sense(ben, ward, 240, 120, 0);
  await ben.page.goto(ben.url);
  await see(ben.page, `Hidden: you seem to be at ${HOSPITAL.name}`);
  await see(ben.page, "Cleo can see you");
  await inspect(ben.page, "today-hospital");
  expect(ben.run(["policy", "show"]).places ?? []).toEqual([]);

  expect(await ask(ana, ben)).toBe("none");
  expect(await ask(cleo, ben)).toBe("exact");
  await expect.poll(() => lastSeenBy(cleo)).toBeCloseTo(ward.lat, 4);
  await see(ana.page, "No answer yet");
  expect(lastSeenBy(ana)).toBeCloseTo(TOWN.lat, 4);

  await tap(ben.page, "It is something else");
  await see(ben.page, "Ana and Cleo can see you");
});

test("Ben hides the place where he is, and its page draws the quiet zone", async ({ install, relay }) => {
  const { ben, ana } = await benAndAna(install, relay);
  const { page } = ben;
  sense(ben, TOWN, 0);
  await go(page, "Today", "Today");
  await go(page, "Hide this place", "Hide this place");
  await see(page, "Your rules let Ana see you there.");
  await page.getByLabel("Name").fill("Choir");
  await inspect(page, "hide-here");
  await go(page, "Hide it from everyone", "Today");
  await see(page, "Nobody can see you");
  expect(await ask(ana, ben)).toBe("none");

  await page.goto(`${ben.url}places`);
  await go(page, /^Choir/, "Choir");
  await see(page, "Choir is hidden from everyone.");
  await expect(picture(page).locator(".map-zone")).toBeVisible();
  await expect(picture(page).locator(".map-marks > :visible")).toHaveCount(1);
  await inspect(page, "place-hidden");
});

test("a trip near a hidden place is held back, unless Ben lifts the zone on its sheet", async ({ install, relay }) => {
  const { ben, ana } = await benAndAna(install, relay);
  const { page } = ben;
  const clinic = northOf(TOWN, 2000);
  ben.run(["place", "set", "Clinic", "--at", `${clinic.lat},${clinic.lon}`]);
  ben.run(["place", "hide", "Clinic"]);
  // A zone is displaced at random, but it always covers what is within 300 m of the middle.
  const nearby = northOf(clinic, -220);
  sense(ben, northOf(clinic, -1000), 300);
  sense(ben, nearby, 0);
  await go(page, "Today", "Today");
  await see(page, "Held back: you are near a hidden place");
  await inspect(page, "today-held-back");

  const askToStart = async () => {
    await shareNow(page, "As a trip");
    await tap(page, "Share");
    await expect(sheet(page)).toContainText("It starts or ends near Clinic.");
  };
  const lift = sheet(page).getByRole("switch", { name: /^Send near hidden places too/ });
  await askToStart();
  await expect(lift).not.toBeChecked();
  await inspect(page, "trip-sheet");
  await agree(page, "Start");
  await see(page, "Ana cannot follow you here");
  await inspect(page, "today-trip-held-back");
  expect(lastSeenBy(ana)).toBeCloseTo(TOWN.lat, 4);
  await tap(page, "Stop");
  await expect(page.getByText("Ana cannot follow you here")).toHaveCount(0);

  await askToStart();
  const reassurance = sheet(page).getByText("Nobody would see more");
  await expect(reassurance).toBeVisible();
  await lift.check();
  await expect(reassurance).toBeHidden();
  await agree(page, "Start");
  await see(page, "Ana can follow you");
  sense(ben, nearby, 0);
  await expect.poll(() => lastSeenBy(ana)).toBeCloseTo(nearby.lat, 4);
});
