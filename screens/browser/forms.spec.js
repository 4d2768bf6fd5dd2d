// A refused form, and the choice of language.

import { expect } from "@playwright/test";
import { arrive, DEMO, go, inspect, tap, test } from "./fixtures.js";

test("a refused form says why beside the field, until the owner types again", async ({ install }) => {
  const { page, url } = await install();
  await page.goto(`${url}relay`);
  await page.getByRole("radio", { name: "Another relay" }).check();
  const address = page.getByRole("textbox", { name: "Address" });
  await address.fill("http://relay.example.org");
  await tap(page, "Save");

  const refusal = page.getByRole("alert");
  await expect(refusal).toContainText("https://");
  await expect(refusal).toBeInViewport({ ratio: 1 });
  await expect(address).toBeFocused();
  await expect(address).toHaveValue("http://relay.example.org");
  await expect(address).toHaveAttribute("aria-invalid", "true");
  await expect(address).toHaveAccessibleDescription(await refusal.innerText());
  const field = await address.boundingBox();
  const gap = (await refusal.boundingBox()).y - (field.y + field.height);
  expect(gap).toBeGreaterThan(0);
  expect(gap).toBeLessThan(20);
  await inspect(page, "refused");

  await tap(page, "Save");
  await expect(refusal).toHaveCount(1);

  await address.press("Backspace");
  await expect(refusal).toHaveCount(0);
  await expect(page.locator("[aria-invalid], [aria-describedby]")).toHaveCount(0);
});

test("a refused choice is described by its reason", async ({ install }) => {
  const { page, url } = await install(...DEMO);
  await page.goto(`${url}rule`);
  await page.getByLabel("Dev").check();
  await page.getByLabel("Certain times").check();
  await tap(page, "Save");
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
  await expect(page.getByLabel("Mon")).toBeFocused();
  await expect(page.getByLabel("Mon")).toHaveAccessibleDescription("Choose at least one day.");
  await inspect(page, "refused-choice");
  await page.getByLabel("Sun").check();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test.describe("on a Spanish system", () => {
  test.use({ systemLocale: "es_ES" });

  test("the language chosen in Settings comes before the system's", async ({ install }) => {
    const { page, url } = await install();
    const html = page.locator("html");
    const language = page.locator('[action="settings?set=language"] select');
    await page.goto(`${url}settings`);
    await expect(html).toHaveAttribute("lang", "es");

    await language.selectOption({ label: "Deutsch" });
    await arrive(page, "Einstellungen");
    await expect(html).toHaveAttribute("lang", "de");
    await go(page, "Regeln", "Regeln");

    await page.goto(`${url}settings`);
    await language.selectOption({ label: "English" });
    await arrive(page, "Settings");
    await language.selectOption({ label: "Automatic" });
    await expect(html).toHaveAttribute("lang", "es");
  });
});
