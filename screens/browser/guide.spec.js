// The main steps of docs/guide.md. With PICTURES set to a folder, this also makes the pictures of the guide and the README.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { agree, arrive, DEMO, go, see, tap, test } from "./fixtures.js";
import { findSpot, pairBenWith, sense } from "./setup.js";

const SCREEN = { width: 390, height: 844 };
const GAP = 12;

test.use({ viewport: SCREEN, deviceScaleFactor: 1 });

/** Puts screenshots side by side in one picture. */
async function keep(context, name, screens) {
  if (!process.env.PICTURES) return;
  const page = await context.newPage();
  const images = screens.map((screen) => `<img src="data:image/png;base64,${screen.toString("base64")}">`);
  await page.setViewportSize({
    width: screens.length * (SCREEN.width + GAP) + GAP,
    height: SCREEN.height + 2 * GAP,
  });
  await page.setContent(`
    <style>
      body { display: flex; gap: ${GAP}px; margin: ${GAP}px; background: #cfd8d5; }
      img { border-radius: 16px; }
    </style>
    ${images.join("")}`);
  const path = join(process.env.PICTURES, name);
  await page.screenshot({ path });
  // A palette makes the file a third of the size.
  execFileSync("pngquant", ["--force", "--strip", "--nofs", "--output", path, path]);
  await page.close();
}

test("the guide leads a parent to expect an arrival", async ({ context, install, relay }) => {
  test.skip(!process.env.PICTURES, "family.spec.js tests these steps");
  const [ben, zoe] = [await install(), await install()];
  const school = { lat: 52.1018, lon: 5.1214 };
  sense(zoe, school, 0);
  await pairBenWith(ben, { Zoe: zoe }, relay);
  await go(ben.page, "Tell me if Zoe has not arrived", "Tell me if Zoe has not arrived");
  await ben.page.getByLabel("At", { exact: true }).fill("School");
  await ben.page.getByLabel("By", { exact: true }).fill("08:15");
  for (const day of ["Mon", "Tue", "Wed", "Thu", "Fri"]) await ben.page.getByLabel(day).check();
  const form = await ben.page.screenshot();
  await go(ben.page, "Save", "Hear when Zoe arrives");
  await findSpot(ben.page, school);
  await go(ben.page, "Ask them to tell me", "Zoe");
  await see(zoe.page, "A yes adds this circle");
  const proposal = await zoe.page.screenshot();
  await tap(zoe.page, "Yes");
  await expect(ben.page.getByText("Waiting for Zoe to agree")).toHaveCount(0);
  await keep(context, "pictures/family.png", [form, proposal, await ben.page.screenshot()]);
});

test("the guide leads from the first run to an accepted suggestion", async ({ context, install, relay }) => {
  const demo = await install(...DEMO);
  const { page } = await install(...DEMO.slice(1));

  const welcome = await page.screenshot();
  await go(page, "Get started", "How messages travel");
  await page.getByRole("radio", { name: "Another relay" }).check();
  await page.getByLabel("Address").fill(relay);
  await keep(context, "pictures/first-run.png", [welcome, await page.screenshot()]);
  await go(page, "Finish", "Today");

  await demo.page.reload();
  await see(demo.page, /\d suggestions/);
  const today = await demo.page.screenshot();
  await go(demo.page, "People", "People");
  await go(demo.page, /^Ben/, "Ben");
  await see(demo.page, "Anywhere within the outline");
  const answer = await demo.page.screenshot();
  await keep(context, "pictures/today.png", [today, answer]);

  await go(demo.page, "Places", "Places");
  await tap(demo.page, "The day before");
  await demo.page.waitForURL(/day=/);
  const timeline = await demo.page.screenshot();
  await go(demo.page, /^Review/, "Review");
  const question = await demo.page.screenshot();
  await keep(context, "pictures/question.png", [question, timeline]);

  await go(demo.page, /^Rules/, "Rules");
  await go(demo.page, /suggestion/, "Suggestions");
  const suggestion = await demo.page.screenshot();
  const sentence = await demo.page.locator(".suggestion .buttons + p").first().innerText();
  await tap(demo.page, "Accept");
  await see(demo.page, "Your rules have been changed.");
  await demo.page.goto(`${demo.url}rules`);
  // A suggestion that replaces a rule quotes the new one last.
  const rule = sentence.split("“").at(-1).split(/[”,]/)[0];
  await expect(demo.page.getByRole("link", { name: rule })).toBeVisible();
  await keep(context, "pictures/suggestion.png", [suggestion, await demo.page.screenshot()]);
  await keep(context, "screens.png", [today, answer, question, suggestion, timeline]);

  await go(page, "Invite someone", "Invite someone");
  await page.getByLabel("Their name").fill("Ana");
  await go(page, "Make an invitation", "Ana");
  const invited = await page.screenshot();
  await go(demo.page, "People", "People");
  await go(demo.page, "I have an invitation", "Accept an invitation");
  await demo.page.getByLabel("The link").fill(await page.getByLabel("The invitation link").inputValue());
  await demo.page.getByLabel("Their name").fill("Sam");
  await tap(demo.page, "Continue");
  await agree(demo.page, "Accept");
  await arrive(demo.page, "Sam");
  await see(page, "Does their phone show this code?");
  const code = await page.screenshot();
  await go(page, "It’s the same", "What may Ana see?");
  await page.getByRole("radio", { name: /^Where I am/ }).check();
  await keep(context, "pictures/pairing.png", [invited, code, await page.screenshot()]);
});
