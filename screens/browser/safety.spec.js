// Moving to a new phone and the safety check, with real installs on one relay, through the pages alone.

import { join } from "node:path";
import { expect } from "@playwright/test";
import { agree, arrive, go, inspect, see, tap, test } from "./fixtures.js";
import { open, pairBenWith, sense } from "./setup.js";

const BARCELONA = { lat: 41.3874, lon: 2.1686 };
const LISBON = { lat: 38.7223, lon: -9.1393 };
const PASSPHRASE = "four quite random words";

/** The list under a heading. */
const list = (page, heading) => page.locator(`h2:text-is("${heading}") + .list`);

/** What an install has answered to requests, the latest first. */
function disclosures({ run }) {
  const requests = run(["log"]).filter((entry) => entry.prompt === "request");
  return requests.map((entry) => entry.disclosure);
}

/** Gives the path of the saved file. */
async function backUp({ page, folder }) {
  await go(page, "Today", "Today");
  await go(page, "Settings", "Settings");
  await go(page, /^Move to a new phone/, "Move to a new phone");
  await go(page, /^Make a backup here/, "Backup");
  await page.getByLabel("Passphrase").fill(PASSPHRASE);
  await page.getByLabel("The same again").fill(PASSPHRASE);
  await go(page, "Make a backup", "Your backup is ready");
  const [download] = await Promise.all([page.waitForEvent("download"), tap(page, "Save the file")]);
  const file = join(folder, "backup.age");
  await download.saveAs(file);
  await see(page, "No copy is left here.");
  await go(page, "Done", "Settings");
  await go(page, "Today", "Today");
  return file;
}

async function restore({ page }, file) {
  await go(page, "Restore a backup", "Restore a backup");
  await page.getByLabel("Choose the backup").setInputFiles(file);
  await page.getByLabel("The passphrase of backup.age").fill(PASSPHRASE);
  // The field is there before the script that sends its form.
  await page.waitForLoadState();
  await go(page, "Restore", "Restored");
  await go(page, "Done", "Today");
}

/** Ben and a contact each go from Today to the new code, which must be the same on both phones. */
async function showNewCode(ben, contact, name) {
  await go(contact.page, "Today", "Today");
  await go(contact.page, "Does Ben have a new phone?", "Ben");
  await go(ben.page, "Today", "Today");
  await go(ben.page, `Compare the new code with ${name}`, name);
  await expect(ben.page.locator(".code")).toHaveText(await contact.page.locator(".code").innerText());
}

/** Asks a contact, and waits for the answer. */
async function ask(install, name, town) {
  await open(install, name);
  await tap(install.page, "Ask where they are");
  await see(install.page, `Around ${town}`);
}

test("Ben moves to a new phone, and Ana and Cleo agree to it in turn", async ({ install, relay }) => {
  const [former, next, ana, cleo] = [await install(), await install(), await install(), await install()];
  await pairBenWith(former, { Ana: ana, Cleo: cleo }, relay);
  const file = await backUp(former);
  await see(former.page, "A backup was made");

  await restore(next, file);
  await see(next.page, "A call for help cannot reach Ana and Cleo yet");
  await see(next.page, "Compare the new code with Ana");
  await see(next.page, "Compare the new code with Cleo");
  await inspect(next.page, "move-today-restored");
  await see(former.page, "Another phone has told Ana and Cleo that it is yours");
  await inspect(former.page, "move-today-offered");
  await go(ana.page, "Today", "Today");
  await see(ana.page, "Does Ben have a new phone?");
  await inspect(ana.page, "move-today-asked");

  await showNewCode(next, ana, "Ana");
  await inspect(next.page, "move-code-own");
  await inspect(ana.page, "move-code-theirs");
  await tap(ana.page, "It’s the same");
  await see(ana.page, "Waiting for Ben to agree");
  await inspect(ana.page, "move-code-waiting");
  await tap(next.page, "It’s the same");
  await see(next.page, "Ask where they are");
  await go(next.page, "Today", "Today");
  await see(next.page, "A call for help cannot reach Cleo yet");
  await see(former.page, "Ana now has another phone as yours");
  await inspect(former.page, "move-today-half-replaced");

  // Cleo has yet to agree, so the former phone still works with her.
  sense(cleo, LISBON, 0);
  await open(former, "Cleo");
  await tap(former.page, "Ask where they are");
  await see(former.page, "Around Lisbon");

  await showNewCode(next, cleo, "Cleo");
  await tap(next.page, "It’s the same");
  await see(next.page, "Waiting for Cleo to agree");
  await inspect(next.page, "move-code-own-waiting");
  await tap(cleo.page, "It’s the same");
  await see(next.page, "Ask where they are");
  await go(next.page, "Today", "Today");
  await expect(next.page.getByText("A call for help cannot reach")).toHaveCount(0);
  await go(former.page, "Today", "Today");
  await see(former.page, "Cleo now has another phone as yours");
  await expect(former.page.getByText("Another phone has told")).toHaveCount(0);
  await inspect(former.page, "move-today-replaced");
  await go(cleo.page, "Today", "Today");
  await see(cleo.page, "Ben’s phone was replaced by another");
  await inspect(cleo.page, "move-today-contact");

  // The rules on both sides have stayed. Only the new phone is in Lisbon, so the answer shows which one gave it.
  sense(ana, BARCELONA, 0);
  await ask(next, "Ana", "Barcelona");
  await ask(next, "Cleo", "Lisbon");
  sense(former, BARCELONA, 0);
  sense(next, LISBON, 0);
  await go(next.page, "Today", "Today");
  await tap(next.page, "Resume sharing");
  await agree(next.page, "Confirm");
  await see(next.page, "Ana and Cleo can see you");
  await ask(ana, "Ben", "Lisbon");

  for (const name of ["Ana", "Cleo"]) {
    await open(former, name);
    await see(former.page, `${name} now has another phone as yours`);
    await expect(former.page.getByRole("button", { name: "Ask where they are" })).toHaveCount(0);
  }
  await inspect(former.page, "move-person-replaced");
  await former.page.goto(`${former.url}safety`);
  await inspect(former.page, "move-safety-former");
  await next.page.goto(`${next.url}safety`);
  await inspect(next.page, "move-safety-next");
});

test("Ben stops everything from the safety check, and leaves it in one tap", async ({ install, relay }) => {
  const [ben, ana] = [await install(), await install()];
  sense(ben, BARCELONA, 0);
  await pairBenWith(ben, { Ana: ana }, relay);
  await see(ana.page, "Around Barcelona");
  await go(ben.page, /Change$/, "What may Ana see?");
  await ben.page.getByRole("radio", { name: "At every stay" }).check();
  await go(ben.page, "Save", "Ana");
  await see(ben.page, "Is kept updated");

  await go(ben.page, "People", "People");
  await go(ben.page, /^Safety check/, "Safety check");
  await expect(list(ben.page, "Who can see you")).toContainText("Ana");
  await expect(list(ben.page, "Sent without being asked")).toContainText("Ana");
  await expect(list(ben.page, "Paired phones")).toContainText("Code compared");
  await expect(list(ben.page, "What has happened")).toContainText("Paired with Ana");
  await inspect(ben.page, "safety");
  await go(ben.page, "Leave this page quickly", "Today");

  await go(ben.page, "Settings", "Settings");
  await go(ben.page, /^Safety check/, "Safety check");
  await tap(ben.page, "Stop everything");
  await see(ben.page, "Sharing is paused. Updates and trips have ended.");
  await expect(list(ben.page, "Sent without being asked")).toHaveCount(0);
  await expect(list(ben.page, "Who can see you")).toContainText("Sharing is paused");
  await inspect(ben.page, "safety-stopped");

  // The way out is on the screen however far down the owner has read, and nothing on Today says where they were.
  await list(ben.page, "What has happened").getByRole("listitem").last().scrollIntoViewIfNeeded();
  await expect(ben.page.getByRole("button", { name: "Leave this page quickly" })).toBeInViewport({ ratio: 1 });
  await go(ben.page, "Leave this page quickly", "Today");
  await expect(ben.page.locator("#toast")).toBeEmpty();
  await see(ben.page, "Sharing is paused");
  await ben.page.goBack();
  await arrive(ben.page, "Settings");

  await open(ana, "Ben");
  await tap(ana.page, "Ask where they are");
  await expect.poll(() => disclosures(ben)).toEqual(["none"]);
  await see(ana.page, "No answer yet");
});

test("the safety check of a new install says that nobody can see it", async ({ install, relay }) => {
  const ben = await install();
  await pairBenWith(ben, {}, relay);
  await go(ben.page, "Settings", "Settings");
  await go(ben.page, /^Safety check/, "Safety check");
  await see(ben.page, "No rule lets a paired phone see you.");
  await expect(ben.page.getByRole("button", { name: "Renew all pairings" })).toHaveCount(0);
  await inspect(ben.page, "safety-empty");
});
