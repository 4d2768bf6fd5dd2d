// Three real installs on one relay live as a household, through the pages alone. Only their sensors are scripted.

import { expect } from "@playwright/test";
import { agree, arrive, go, inspect, see, sheet, tap, test } from "./fixtures.js";
import { addPlace, choose, compareCodes, firstRun, invite, join, open, pairBenWith, sense } from "./setup.js";

const HOME = { lat: 52.0907, lon: 5.1214 };
const OFFICE = { lat: 52.0801, lon: 5.1601 };

/** Ben pairs with Ana and with Cleo. All give each other their exact location. */
async function household(install, relay) {
  const [ben, ana, cleo] = [await install(), await install(), await install()];
  sense(ben, OFFICE, 0);
  sense(ana, HOME, 0);
  sense(cleo, HOME, 1200, 1100);
  await pairBenWith(ben, { Ana: ana, Cleo: cleo }, relay);
  return { ben, ana, cleo };
}

test("Ben sees everyone on one map, and asks them all at once", async ({ install, relay }) => {
  const { ben, ana, cleo } = await household(install, relay);
  await addPlace(ben, "Our flat", HOME);
  await open(cleo, "Ben");
  await go(cleo.page, /^Ben may see where you are/, "What may Ben see?");
  await cleo.page.getByRole("switch", { name: /battery/ }).uncheck();
  await go(cleo.page, "Save", "Ben");
  await go(ben.page, "People", "People");
  const requests = () => ana.run(["log"]).filter((entry) => entry.prompt === "request").length;
  await expect(ben.page.getByRole("link", { name: /^Ana/ })).toContainText("At Our flat");
  expect(requests()).toBe(0);
  await tap(ben.page, "Ask everyone");
  await expect(ben.page.getByRole("link", { name: /^Ana/ })).toContainText("Battery 9%");
  await expect(ben.page.getByRole("link", { name: /^Cleo/ })).not.toContainText("Battery");
  await expect(ben.page.locator(".map")).toContainText("Ana");
  expect(requests()).toBe(1);
  await inspect(ben.page, "everyone");
});

test("Ben cancels a call for help, then makes one, and sees who has seen it", async ({ install, relay }) => {
  const { ben, ana, cleo } = await household(install, relay);
  await go(ben.page, "Today", "Today");
  await go(ben.page, /^Call for help/, "Call for help");
  await see(ben.page, "This calls no emergency service");
  await ben.page.getByRole("switch", { name: "Ana" }).check();
  await see(ben.page, "Call Ana for help");
  await ben.page.getByRole("switch", { name: "Cleo" }).check();
  await see(ben.page, "Call Ana and Cleo for help");
  await inspect(ben.page, "help");
  await tap(ben.page, "Call Ana and Cleo for help");
  // Whichever button is showing by then ends it. That a call cancelled in time leaves no trace is tested in the core.
  await go(ben.page, /^(Cancel|Call it off)$/, "Today");
  expect(ben.run(["status"]).call_for_help).toBe(null);

  await go(ben.page, /^Call for help/, "Call for help");
  await tap(ben.page, "Call Ana and Cleo for help");
  await go(ana.page, "Today", "Today");
  await see(ana.page, "Ben is calling for help");
  await inspect(ana.page, "today-alarm");
  await go(ana.page, /^Ben is calling for help/, "Ben");
  await inspect(ana.page, "alarm");
  await tap(ana.page, "I’ve seen it");
  await see(ana.page, "Tell them again");
  await expect(ben.page.getByRole("link", { name: /^Ana/ })).toContainText("Has seen it");
  await expect(ben.page.getByRole("link", { name: /^Cleo/ })).toContainText("Sent, not seen yet");
  await inspect(ben.page, "calling");
  await ben.page.goto(`${ben.url}safety`);
  await go(ben.page, /^You are calling Ana and Cleo for help/, "Call for help");
  await go(cleo.page, "Places", "Places");
  await see(cleo.page, "Ben is calling for help");
  await inspect(cleo.page, "banner");
  await go(ben.page, "Call it off", "Today");
  await expect(cleo.page.getByText("Ben is calling for help")).toHaveCount(0);
  await cleo.page.goto(cleo.url);
  await see(cleo.page, "Ben has called off the call for help");
});

test("Ana's relay takes nothing, so Ben's page turns to the text message", async ({ install, relay }) => {
  const [ben, ana] = [await install(), await install()];
  sense(ben, OFFICE, 0);
  await firstRun(ben.page, relay);
  await ben.page.goto(`${ben.url}invite`);
  await join(ana.page, "Ben", await invite(ben.page, "Ana"));
  await compareCodes(ben.page, ana.page);
  await choose(ben.page, "Ana", "Nothing yet");
  await see(ben.page, "Ask where they are");
  // Under this path ntfy takes no messages. Ana moves there, and Ben agrees to follow her.
  ana.run(["relay", "set", `${relay}/docs/static`]);
  await tap(ben.page, "Use it");

  await ben.page.goto(`${ben.url}help`);
  await ben.page.getByRole("switch", { name: "Ana" }).check();
  await go(ben.page, "Add Ana’s phone number", "Name and groups");
  await ben.page.getByLabel("Phone number").fill("+31 6 1234 5678");
  await inspect(ben.page, "phone-number");
  await go(ben.page, "Save", "Ana");
  await ben.page.goto(`${ben.url}help`);
  await tap(ben.page, "Call Ana for help");
  await see(ben.page, "Calling in");
  const first = ben.page.locator("main > .card").first();
  await expect(first).toContainText("Your call for help has not reached Ana");
  await expect(first).toContainText("52.08010, 5.16010");
  await expect(first).toContainText("+31612345678");
  await inspect(ben.page, "unreached");
});

test("Ben introduces Ana to Cleo, and later pairs Ana's new phone", async ({ install, relay }) => {
  const { ben, ana, cleo } = await household(install, relay);
  await go(ben.page, "People", "People");
  await go(ben.page, /^Introduce two people/, "Introduce two people");
  await inspect(ben.page, "introduce");
  await go(ben.page, "Introduce them", "People");
  for (const [name, { page }] of Object.entries({ Cleo: ana, Ana: cleo })) {
    await go(page, "Today", "Today");
    await go(page, `Ben would like you to pair with ${name}`, "An introduction");
    await inspect(page, "introduction");
    await go(page, "Accept", name);
  }
  await see(ana.page, "Ben vouches that this is Cleo");
  await inspect(ana.page, "vouched");
  await tap(ana.page, "Take their word");
  await tap(cleo.page, "Take their word");
  await choose(ana.page, "Cleo", "My area");
  await choose(cleo.page, "Ana", "Nothing yet");
  await see(cleo.page, "Anywhere within the outline");
  await see(cleo.page, "Ben vouches that this is Ana");
  await tap(cleo.page, "It’s the same");
  await expect(cleo.page.getByText("Ben vouches")).toHaveCount(0);

  const newPhone = await install();
  await firstRun(newPhone.page, relay);
  await go(newPhone.page, "Invite someone", "Invite someone");
  const message = await invite(newPhone.page, "Ben");
  await go(ben.page, "I have an invitation", "Accept an invitation");
  await ben.page.getByLabel("The link").fill(message);
  await ben.page.getByLabel("Their name").fill("ana");
  await tap(ben.page, "Continue");
  await expect(sheet(ben.page)).toContainText("Is this Ana’s new phone?");
  await inspect(ben.page, "new-phone");
  await agree(ben.page, "Use the new phone");
  await arrive(ben.page, "Ana");
  await see(ben.page, "Share my exact location with Family");
  await compareCodes(ben.page, newPhone.page);
  await choose(newPhone.page, "Ben", "Nothing yet");
  await tap(newPhone.page, "Ask where they are");
  await see(newPhone.page, "Exact location");
  await go(ben.page, "Today", "Today");
  await see(ben.page, "Ana’s phone was replaced by another");
  await go(ana.page, "Today", "Today");
  await see(ana.page, "Ben now has another phone as yours");

  // Cleo still has Ana's former phone. She shuts it out, and Ben introduces the new one.
  await open(cleo, "Ana");
  await tap(cleo.page, "Their phone is lost");
  await expect(sheet(cleo.page)).toContainText("Has Ana lost their phone?");
  await inspect(cleo.page, "lost-sheet");
  await agree(cleo.page, "Stop sharing with it");
  await see(cleo.page, "Their lost phone gets nothing");
  await inspect(cleo.page, "lost");
  await go(ben.page, "People", "People");
  await go(ben.page, /^Introduce two people/, "Introduce two people");
  await go(ben.page, "Introduce them", "People");
  await go(newPhone.page, "Today", "Today");
  await go(newPhone.page, "Ben would like you to pair with Cleo", "An introduction");
  await go(newPhone.page, "Accept", "Cleo");
  await go(cleo.page, "Today", "Today");
  await go(cleo.page, "Ben would like you to pair with Ana", "An introduction");
  await expect(cleo.page.getByLabel("Who is it?").locator(":checked")).toHaveText("The new phone of Ana");
  await expect(cleo.page.getByLabel("Their name")).toBeHidden();
  await expect(cleo.page.getByText("They see nothing until")).toBeHidden();
  await inspect(cleo.page, "introduction-new-phone");
  await tap(cleo.page, "Accept");
  await agree(cleo.page, "Use the new phone");
  await arrive(cleo.page, "Ana");
  await tap(newPhone.page, "Take their word");
  await tap(cleo.page, "Take their word");
  await expect.poll(() => cleo.run(["pair", "list"]).map(({ stage }) => stage)).toEqual(["paired", "paired"]);
});
