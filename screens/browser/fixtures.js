// Real installs of the built binary and a real ntfy, all on loopback, and the checks that every page must pass.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { servePlanet } from "./planet.js";

const BINARY = process.env.THEREABOUTS ?? join(import.meta.dirname, "../../target/debug/thereabouts");

// With the clock set, the demo's three weeks are the same whenever a test runs.
export const DEMO = ["--demo", "--now", "2026-06-10T09:20:00Z"];

async function stop(child) {
  if (child.exitCode === null && child.kill()) await once(child, "exit");
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export const test = base.extend({
  /** The locale that the app finds on the system, so that no test depends on the machine's own. */
  systemLocale: ["en_GB", { option: true }],

  /** The size of the owner's text, in per cent. It is set as the browser's own setting would be. */
  textSize: [100, { option: true }],

  /** Starts an install and opens its first page. A panic, a console error or a request elsewhere fails the test. */
  install: async ({ context, systemLocale, textSize }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "thereabouts-"));
    const children = [];
    const faults = [];
    const env = { ...process.env };
    for (const name of ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"]) env[name] = systemLocale;
    await use(async (...flags) => {
      const options = ["--home", join(folder, `${children.length}`), "--zone", "Europe/Amsterdam", "--json"];
      const child = spawn(BINARY, [...options, "app", "--no-open", ...flags], { env });
      children.push(child);
      // A debug build panics on a missing message or argument.
      child.stderr.on("data", (text) => text.includes("panicked") && faults.push(`${text}`));
      const { url } = JSON.parse((await once(createInterface(child.stdout), "line"))[0]);
      const page = await context.newPage();
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
      const browser = await context.newCDPSession(page);
      await browser.send("Page.setFontSizes", { fontSizes: { standard: (16 * textSize) / 100 } });
      await page.goto(url);
      const run = (words, input) => JSON.parse(execFileSync(BINARY, [...options, ...words], { env, input }));
      return { page, url, run, folder };
    });
    // Closing one page can hang if it is just going to another.
    await context.close();
    await Promise.all(children.map(stop));
    rmSync(folder, { recursive: true });
    expect(faults).toEqual([]);
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  planet: async ({}, use) => {
    const planet = await servePlanet();
    await use(planet);
    planet.stop();
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  relay: async ({}, use) => {
    const address = `127.0.0.1:${await freePort()}`;
    const flags = ["--listen-http", address, "--visitor-request-limit-burst", "10000"];
    // Its cache in memory answers 500 now and then, when a read meets a write.
    const folder = mkdtempSync(join(tmpdir(), "ntfy-"));
    flags.push("--cache-file", join(folder, "cache.db"), "--cache-startup-queries", "pragma journal_mode = WAL;");
    const child = spawn("ntfy", ["serve", ...flags], { stdio: "ignore" });
    await expect(() => fetch(`http://${address}/v1/health`)).toPass();
    await use(`http://${address}`);
    await stop(child);
    rmSync(folder, { recursive: true });
  },
});

/** Checks the screen as it stands in both themes. With SCREENSHOTS set to a folder, it also keeps pictures there. */
export async function inspect(page, name) {
  await page.bringToFront();
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    // The second theme can differ in contrast alone.
    const axe =
      colorScheme === "dark" ? new AxeBuilder({ page }).withRules("color-contrast") : new AxeBuilder({ page });
    const { violations } = await axe.setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect
      .soft(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        `${name}, ${colorScheme}`,
      )
      .toEqual([]);
    if (process.env.SCREENSHOTS) {
      const path = join(process.env.SCREENSHOTS, `${test.info().project.name}-${name}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: Boolean(process.env.FULL_PAGE) });
    }
  }
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), name).toBe(0);
  expect.soft(await page.evaluate(() => localStorage.length + sessionStorage.length + document.cookie.length)).toBe(0);
}

/** Taps the link or button with these words. A string has to match whole. */
export async function tap(scope, name) {
  const options = { name, exact: typeof name === "string" };
  await scope.getByRole("link", options).or(scope.getByRole("button", options)).first().click();
}

/** Taps, and waits for the screen with this title. */
export async function go(page, name, title) {
  await tap(page, name);
  await arrive(page, title);
}

export async function arrive(page, title) {
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await page.waitForLoadState();
}

export const sheet = (page) => page.getByRole("dialog");

export async function agree(page, name) {
  await tap(sheet(page), name);
}

export const see = (page, text) => expect(page.getByText(text).first()).toBeVisible();
