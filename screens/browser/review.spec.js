// A day's review: how many taps it takes, and what keeps a slip of the thumb from becoming an answer.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { agree, DEMO, go, inspect, see, sheet, tap, test } from "./fixtures.js";

const NOW = DEMO.slice(1);

async function review(install) {
  const demo = await install(...DEMO);
  await go(demo.page, /^Review/, "Review");
  await see(demo.page, "3 left");
  return demo;
}

const card = (page) => page.locator(".question");
const confirm = (page) => card(page).locator(".primary");

/** An install with three days of nights at home and days at the office, and rules that differ by hour and by person. */
async function withMixedRules(install) {
  const fresh = await install(...NOW);
  const end = Date.parse(NOW[1]);
  const fixes = Array.from({ length: 3 * 144 }, (_, step) => {
    const time = new Date(end - step * 600_000);
    const isAtWork = time.getUTCHours() >= 7 && time.getUTCHours() < 15;
    return JSON.stringify({ time, lat: isAtWork ? 52.1136 : 52.0907, lon: 5.12, accuracy: 10 });
  });
  const policy = {
    contacts: ["Ana", "Ben", "Cleo"],
    groups: { Family: ["Ana", "Ben"] },
    rules: [
      { action: "share", precision: "city", who: ["anyone"] },
      { action: "share", who: ["Family"], when: [{ from: "12:00", to: "22:00" }] },
      { action: "hide", who: ["Ben"] },
    ],
  };
  writeFileSync(join(fresh.folder, "policy.json"), JSON.stringify(policy));
  fresh.run([...NOW, "record"], fixes.join("\n"));
  fresh.run([...NOW, "policy", "set", join(fresh.folder, "policy.json")]);
  return fresh;
}

test("agreeing with a day's three questions takes three taps", async ({ install }) => {
  const { page } = await review(install);
  await page.evaluate(() => {
    window.taps = 0;
    addEventListener("click", () => window.taps++);
  });
  for (const left of [3, 2, 1]) {
    await see(page, `${left} left`);
    await expect(page.locator("html")).not.toHaveClass("resting");
    const everyoneElse = await page.locator(".line").last().boundingBox();
    expect((await confirm(page).boundingBox()).y).toBeGreaterThanOrEqual(everyoneElse.y + everyoneElse.height);
    await inspect(page, `review-${left}-left`);
    await tap(page, "My rules are right");
  }
  await see(page, "That’s all for today");
  await expect(page.locator("html")).not.toHaveClass("resting");
  expect(await page.evaluate(() => window.taps)).toBe(3);
  await inspect(page, "review-done");
  await go(page, /^Your answers/, "Your answers");
  await see(page, /Your rules agreed with \d+ of \d+ answers/);
  await inspect(page, "answers");
  await page.locator('a[href^="question?"]').first().click();
  await see(page, "This is what you answered.");
});

test("a double tap answers one question, and Undo brings it back", async ({ install }) => {
  const { page } = await review(install);
  const first = await card(page).getAttribute("action");
  // With the page's timers held, the second tap comes in time however slow this machine is.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await confirm(page).press("Enter");
  await see(page, "2 left");
  await confirm(page).click({ force: true });
  await confirm(page).press("Enter");
  await page.clock.resume();
  await expect(page.locator("html")).not.toHaveClass("resting");
  await see(page, "2 left");
  await tap(page, "Undo");
  await see(page, "3 left");
  await expect(card(page)).toHaveAttribute("action", first);
});

test("a card shows hours and single contacts, takes a name, and follows up a refusal", async ({ install }) => {
  const { page, url, run } = await withMixedRules(install);
  const stay = run([...NOW, "stints"]).at(-3);
  const given = () => run([...NOW, "audit", "list", "--stint", `${stay.id}`])[0].given;
  await page.goto(`${url}stay?id=${stay.id}`);
  await see(page, "City from 09:00 to 12:00 and exact location from 12:00 to 16:50");
  await see(page, "Ben: nothing");
  await see(page, /You were here on .* too/);
  await inspect(page, "question-mixed");
  await page.getByText("Name this place").click();
  await page.getByLabel("Name", { exact: true }).fill("Office");
  await inspect(page, "question-naming");
  await tap(page, "Save");
  await expect(page.getByRole("heading", { name: "Office" })).toBeVisible();

  await card(page).getByText("Change", { exact: true }).click();
  await card(page).getByLabel("Nothing", { exact: true }).first().check();
  await inspect(page, "question-changed");
  await tap(page, "Save my answer");
  await expect(sheet(page)).toContainText("Your answer for Family differs from your rules.");
  await inspect(page, "follow-up");
  await agree(page, "Always here");
  await expect(page).toHaveURL(/timeline/);
  expect(given().at(-1)).toMatchObject({ group: "Family", answer: "deny", follow_up: "always_here" });

  await page.goto(`${url}stay?id=${stay.id}`);
  await card(page).getByLabel("Area", { exact: true }).last().check();
  await tap(page, "Save");
  await agree(page, "Not sure");
  await expect(page).toHaveURL(/timeline/);
  expect(given().at(-1)).toMatchObject({ group: "anyone", answer: "allow", precision: "area" });
});

test("naming a place keeps the lines that were being filled in", async ({ install }) => {
  const { page, url, run } = await withMixedRules(install);
  const stay = run([...NOW, "stints"]).at(-3);
  await page.goto(`${url}stay?id=${stay.id}`);
  await card(page).getByText("Change", { exact: true }).click();
  await card(page).getByLabel("Nothing", { exact: true }).first().check();
  await page.getByText("Name this place").click();
  await page.getByLabel("Name", { exact: true }).fill("Office");
  await page.locator(".naming").getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("heading", { name: "Office" })).toBeVisible();
  await expect(card(page).getByLabel("Nothing", { exact: true }).first()).toBeChecked();
  await tap(page, "Save my answer");
  await agree(page, "Always here");
  await expect(page).toHaveURL(/timeline/);
  const given = run([...NOW, "audit", "list", "--stint", `${stay.id}`])[0].given;
  expect(given.at(-1)).toMatchObject({ group: "Family", answer: "deny" });

  await page.goto(`${url}stay?id=${stay.id}`);
  await expect(card(page).getByLabel("When this holds for Family")).toHaveValue("here");
  await inspect(page, "question-reopened");
});

test("a suggestion can be accepted without scrolling, and a dismissal undone", async ({ install }) => {
  const { page } = await review(install);
  await go(page, /suggestion/, "Suggestions");
  const first = page.locator(".suggestion").first();
  await expect(first.getByRole("button", { name: "Accept" })).toBeInViewport({ ratio: 1 });
  const headline = await first.locator("h2").innerText();
  await first.getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByRole("heading", { name: headline, exact: true })).toBeHidden();
  await expect(page.locator("html")).not.toHaveClass("resting");
  await tap(page, "Undo");
  await expect(page.getByRole("heading", { name: headline, exact: true })).toBeVisible();
});

test("the rules' pages say what a choice would not do", async ({ install }) => {
  const { page, url } = await withMixedRules(install);
  await page.goto(`${url}rules`);
  await go(page, "Ready-made rules for Family", "What may Family see?");
  await page.getByLabel("Share nothing").check();
  await expect(page.locator(".option:has(:checked)")).toContainText("They would still see you by your rule");
  await inspect(page, "share-nothing");

  await page.goto(`${url}rule`);
  await page.getByLabel("Hide me").check();
  await page.getByLabel("Ana").check();
  await page.getByLabel("Certain places").check();
  await page.getByLabel("Any work place").first().check();
  await inspect(page, "rule-at-work");
  await go(page, "Save", "Rules");
  await see(page, "a kind of place that you have yet to mark");
  await inspect(page, "rules-unmarked");
});

test("Wrong and then Save asks what they should have got", async ({ install }) => {
  const { page, url, run } = await withMixedRules(install);
  run([...NOW, "request", "Ana"]);
  await page.goto(`${url}log`);
  await go(page, "Wrong", "Request");
  await tap(page, "Save");
  await see(page, "Choose what they should have got.");
  await inspect(page, "request-wrong");
});
