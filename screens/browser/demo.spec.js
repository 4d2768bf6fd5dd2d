// The demo's lived-in install, through every screen.

import { join } from "node:path";
import { expect } from "@playwright/test";
import { agree, arrive, DEMO, go, inspect, see, sheet, tap, test } from "./fixtures.js";

async function rules(page, url) {
  await page.goto(`${url}rules`);
  return page.locator('a[href^="rule?"] .words > span').allInnerTexts();
}

test("the owner asks, reviews, accepts a suggestion and undoes it", async ({ install }) => {
  const { page, url } = await install(...DEMO);
  await inspect(page, "today");
  await go(page, "People", "People");
  await see(page, "Somewhere around Barcelona");
  await inspect(page, "people");
  await go(page, /^Ben/, "Ben");
  await see(page, "Anywhere within the outline");
  await inspect(page, "person-area");
  await page.goBack();
  await go(page, /^Elif/, "Elif");
  await tap(page, "Ask where they are");
  await see(page, "You can follow until");
  await inspect(page, "person-exact");
  await go(page, /Change$/, "What may Elif see?");
  await page.getByText("More choices").click();
  await go(page, /^See yourself/, "What Elif sees");
  await inspect(page, "person-view");

  const before = await rules(page, url);
  await inspect(page, "rules");
  await go(page, /suggestion/, "Suggestions");
  await inspect(page, "suggestions");
  await tap(page, "Accept");
  await see(page, "Your rules have been changed.");
  const other = await page.context().newPage();
  expect(await rules(other, url)).not.toEqual(before);
  await other.goto(`${url}history`);
  await inspect(other, "history");
  await tap(other, "Undo");
  await agree(other, "Undo");
  await see(other, "Undone.");
  expect(await rules(page, url)).toEqual(before);

  await go(page, /^Review/, "Review");
  await inspect(page, "review");
  const family = page.locator(".line").first();
  await family.locator("details").evaluate((details) => {
    details.open = true;
  });
  await family.getByLabel("City", { exact: true }).check();
  await family.getByLabel("Some times").check();
  await family.getByRole("combobox").first().selectOption({ index: 0 });
  await inspect(page, "review-partly");
  const card = await page.locator(".question").getAttribute("action");
  await tap(page, "Save my answer");
  await agree(page, "Only this time");
  await expect(page.locator(`[action="${card}"]`)).toHaveCount(0);
  await go(page, "See all that was asked and sent", "Asked and sent");
  await inspect(page, "log");
  await go(page, / (Right|Wrong)$/, "Request");
  await inspect(page, "request");
  await page.getByLabel("Nothing").check();
  await go(page, "Save", "Asked and sent");
});

test("the owner edits rules and places, and moves to a new install", async ({ install }) => {
  const { page, url, folder } = await install(...DEMO);
  await go(page, "Share now", "Share now");
  await page.getByLabel("Cleo").check();
  await inspect(page, "share");

  await go(page, /^Rules/, "Rules");
  await go(page, "Add a rule", "New rule");
  await page.getByLabel("Dev").check();
  await page.getByLabel("Certain times").check();
  await tap(page, "Save");
  await see(page, "Choose at least one day.");
  await page.getByLabel("Sun").check();
  await inspect(page, "rule");
  await tap(page, "Save");
  await expect(sheet(page)).toContainText("Dev would newly see your rough area");
  await inspect(page, "rule-preview");
  await agree(page, "Confirm");
  await see(page, "Share my rough area with Dev on Sundays from 09:00 to 17:00.");

  await go(page, "Places", "Places");
  await tap(page, "The day before");
  await expect(page).toHaveURL(/day=/);
  await inspect(page, "timeline");
  await go(page, / to .* · /, "This stay");
  await inspect(page, "stay");
  await page.goto(`${url}places`);
  await inspect(page, "places");
  await page.locator('a[href^="place?stay"]').first().click();
  await arrive(page, "Name this place");
  await page.getByLabel("Name", { exact: true }).fill("Park");
  await inspect(page, "place");
  await go(page, "Save", "Places");
  await go(page, /^Park/, "Park");
  await tap(page, "Forget this place");
  await expect(sheet(page)).toContainText("The name and circle of Park");
  await inspect(page, "forget-preview");
  await agree(page, "Forget it");
  await arrive(page, "Erased");
  await inspect(page, "erased");
  await go(page, "Done", "Places");
  await expect(page.getByText("Park")).toHaveCount(0);

  await go(page, "People", "People");
  await go(page, /^Friends/, "Friends");
  await inspect(page, "group");
  for (const name of ["settings", "relay", "maps", "import", "export", "move", "paste", "backup"]) {
    await page.goto(url + name);
    await inspect(page, name);
  }
  await page.getByLabel("Passphrase").fill("four quite random words");
  await page.getByLabel("The same again").fill("four quite random words");
  await go(page, "Make a backup", "Your backup is ready");
  await inspect(page, "working");
  const [download] = await Promise.all([page.waitForEvent("download"), tap(page, "Save the file")]);
  await download.saveAs(join(folder, "backup.age"));
  await see(page, "No copy is left here.");

  const fresh = (await install()).page;
  await go(fresh, "Restore a backup", "Restore a backup");
  await fresh.getByLabel("Choose the backup").setInputFiles(join(folder, "backup.age"));
  await fresh.getByLabel("The passphrase of backup.age").fill("four quite random words");
  await inspect(fresh, "restore");
  await go(fresh, "Restore", "Restored");
  await go(fresh, "Done", "Today");
  await see(fresh, "This was restored from a backup.");
  await inspect(fresh, "restored");
});
