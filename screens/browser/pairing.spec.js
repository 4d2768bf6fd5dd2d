// Two new installs go through the first run, pair over a real relay, and ask each other.

import { expect } from "@playwright/test";
import { agree, arrive, go, inspect, see, sheet, tap, test } from "./fixtures.js";
import { choose, compareCodes, firstRun, invite, join, type } from "./setup.js";

const MARKUP = '<img src=x onerror="alert(1)">';
const BARCELONA = JSON.stringify({ lat: 41.3874, lon: 2.1686, accuracy: 10 });
const LISBON = JSON.stringify({ lat: 38.7223, lon: -9.1393, accuracy: 10 });

/** Counts every press on the screen, over all the pages that follow. */
async function countTaps(page) {
  const taps = { count: 0 };
  await page.exposeFunction("noteTap", () => {
    taps.count += 1;
  });
  await page.addInitScript(() => addEventListener("pointerdown", () => globalThis.noteTap(), true));
  await page.reload();
  return taps;
}

test("from two new installs to seeing each other takes at most 12 taps a side", async ({ install, relay }) => {
  const [ben, ana] = [await install(), await install()];
  ben.run(["record"], BARCELONA);
  ana.run(["record"], LISBON);
  const taps = [await countTaps(ben.page), await countTaps(ana.page)];
  await firstRun(ben.page, relay);
  await go(ben.page, "Invite someone", "Invite someone");
  const message = await invite(ben.page, "Ana");
  expect(message).toContain("If you don’t have the app");
  await tap(ben.page, "Copy");
  await join(ana.page, "Ben", `Look what I got: ${message} What do you think?`);
  await compareCodes(ben.page, ana.page);
  expect([ben, ana].map(({ run }) => run(["policy", "show"]).rules)).toEqual([[], []]);
  await choose(ben.page, "Ana", "Where I am");
  await choose(ana.page, "Ben", "My city");
  await see(ana.page, "Around Barcelona");
  await see(ben.page, "Somewhere around Lisbon");
  console.log(`Taps: ${taps[0].count} for the inviter, ${taps[1].count} for the one who joins.`);
  for (const { count } of taps) expect(count > 0 && count <= 12, `${count} taps`).toBe(true);
  expect(ben.run(["policy", "show"]).groups).toEqual({ Family: ["Ana"] });
});

test("Ana and Ben pair, and Ben's rules answer her until he pauses", async ({ install, relay }) => {
  const [ben, ana] = [await install(), await install()];
  await inspect(ben.page, "welcome");
  await go(ben.page, "Get started", "How messages travel");
  await go(ben.page, "Back", "Thereabouts");
  await go(ben.page, "Get started", "How messages travel");
  await ben.page.getByRole("radio", { name: "Another relay" }).check();
  await ben.page.getByLabel("Address").fill("http://relay.example.org");
  await tap(ben.page, "Finish");
  await see(ben.page, "must begin with https://");
  await ben.page.getByLabel("Address").fill(relay);
  await inspect(ben.page, "welcome-relay");
  await go(ben.page, "Finish", "Today");
  await see(ben.page, "Nobody can see you");
  await inspect(ben.page, "today-empty");
  ben.run(["record"], BARCELONA);

  await go(ben.page, "Invite someone", "Invite someone");
  await inspect(ben.page, "invite");
  const message = await invite(ben.page, "Ana");
  await inspect(ben.page, "invited");
  await go(ana.page, "I have an invitation", "Accept an invitation");
  await ana.page.getByLabel("The link").fill(message);
  await ana.page.getByLabel("Their name").fill(MARKUP);
  await tap(ana.page, "Continue");
  await expect(sheet(ana.page)).toContainText(relay.replace("http://", ""));
  await inspect(ana.page, "join");
  await agree(ana.page, "Accept");
  await arrive(ana.page, MARKUP);

  await see(ben.page, "Does their phone show this code?");
  await inspect(ben.page, "compare");
  await compareCodes(ben.page, ana.page);
  await arrive(ben.page, "What may Ana see?");
  await inspect(ben.page, "choice");
  await choose(ben.page, "Ana", "Where I am");
  await choose(ana.page, MARKUP, "Nothing yet");
  await see(ana.page, "Around Barcelona");
  await tap(ben.page, "Ask where they are");
  await see(ben.page, "No answer yet");
  await inspect(ben.page, "asked");

  await go(ben.page, "Today", "Today");
  await see(ben.page, "Ana can see you");
  await tap(ben.page, "Pause");
  await inspect(ben.page, "pause");
  await agree(ben.page, "Until I resume");
  await see(ben.page, "Sharing is paused");
  await inspect(ben.page, "paused");
  await tap(ana.page, "Ask where they are");
  await expect.poll(() => ben.run(["log"]).map((entry) => entry.disclosure)).toEqual(["none", "exact"]);
  await see(ana.page, "No answer yet");
  await go(ana.page, "Today", "Today");
  await see(ana.page, "No rule lets them see you");
});

test("a relay that fails is named, and leads to the check", async ({ install, relay }) => {
  const [ben, ana] = [await install(), await install()];
  await firstRun(ben.page, relay);
  await go(ben.page, "Invite someone", "Invite someone");
  await join(ana.page, "Ben", await invite(ben.page, "Ana"));
  await compareCodes(ben.page, ana.page);
  await choose(ben.page, "Ana", "Nothing yet");
  await ben.page.goto(`${ben.url}invite`);
  await invite(ben.page, "Cleo");
  await go(ben.page, "Today", "Today");
  await go(ben.page, /^The relay is working/, "Relay");
  await see(ben.page, "The connection works");

  // Under this path ntfy serves its manual, and takes no messages.
  await go(ben.page, /^Change the relay/, "Relay");
  await type(ben.page.getByLabel("Address"), `${relay}/docs/static`);
  await tap(ben.page, "Save");
  await expect(sheet(ben.page)).toContainText("Your invitation for Cleo");
  await agree(ben.page, "Change the relay");
  await see(ben.page, "The check failed at reaching the relay");
  await inspect(ben.page, "connection-failed");
  await go(ben.page, "Today", "Today");
  await inspect(ben.page, "today-trouble");
  await go(ben.page, /^Something other than your relay/, "Relay");
});

test("only the owner's own pages are served", async ({ install, request }) => {
  const { url, run } = await install();
  const { origin } = new URL(url);
  const pause = (headers) => request.post(`${url}pause`, { headers, data: "hours=1" });
  const refused = [
    await request.get(`${origin}/`),
    await request.get(`${origin}/${"0".repeat(32)}/`),
    await request.get(url, { headers: { Host: "example.org" } }),
    await pause({ Origin: "http://example.org" }),
    await pause({}),
  ];
  expect(refused.map((response) => response.status())).toEqual([403, 403, 403, 403, 403]);
  expect(run(["status"]).paused).toBe(false);
  await pause({ Origin: origin });
  expect(run(["status"]).paused).toBe(true);
  const headers = (await request.get(url)).headers();
  expect(headers["cache-control"]).toBe("no-store");
  expect(headers["content-security-policy"]).toContain("default-src 'none'");
});
