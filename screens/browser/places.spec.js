// Adding and moving places, and finding one's way through history.

import { expect } from "@playwright/test";
import { agree, arrive, DEMO, go, inspect, see, sheet, tap, test } from "./fixtures.js";
import { chooseServer, drag, middleOf, picture, rested } from "./maps.js";
import { CLINIC, TOWN } from "./planet.js";

function metresBetween(a, b) {
  return 111_195 * Math.hypot(a.lat - b.lat, (a.lon - b.lon) * Math.cos((a.lat * Math.PI) / 180));
}

async function find(page, text) {
  await page.getByLabel("Name, coordinates or link").fill(text);
  await tap(page, "Search");
}

const placeCalled = (run, name) => run(["policy", "show"]).places.find((place) => place.name === name);

test("a new install hides a clinic that it has never been to", async ({ install, planet }) => {
  const { page, url, run } = await install();
  run(["contact", "add", "Ana"]);
  run(["share", "Ana", "--for", "2h"]);
  const gives = ({ lat, lon }) => {
    const request = { from: "Ana", time: new Date(Date.now() + 60_000).toISOString(), lat, lon, accuracy: 10 };
    return run(["decide"], JSON.stringify(request))[0].disclosure;
  };
  expect(gives(CLINIC)).toBe("exact");

  await chooseServer(page, url, planet);
  await page.goto(`${url}places`);
  await go(page, "Add a place", "Add a place");
  await inspect(page, "new-place-world");
  await page.getByLabel("Hide me there").check();
  await find(page, "clinica del mar");
  await see(page, "Find the town first and get its streets");
  await find(page, "Barcelona");
  await tap(page, /^Barcelona ES/);
  await tap(page, "Get streets");
  await agree(page, "Download");
  await see(page, "© Test mappers");

  await find(page, "clinica del mar");
  await see(page, CLINIC.name);
  await inspect(page, "new-place-found");
  await tap(page, new RegExp(`^${CLINIC.name}`));
  await expect(picture(page)).toContainText("Carrer Llarg");
  await inspect(page, "new-place-streets");
  await go(page, "Save", "Places");

  const place = placeCalled(run, CLINIC.name);
  expect(place.kind).toBe("health");
  expect(metresBetween(place, CLINIC)).toBeLessThan(2);
  expect([gives(CLINIC), gives(TOWN)]).toEqual(["none", "exact"]);
  expect(run(["stints"])).toEqual([]);
});

test("a place is put by a link, by moving the map and from here, and is dragged later", async ({ install }) => {
  const { page, url, run } = await install();
  const add = async (name, position) => {
    await page.goto(`${url}new-place`);
    await page.getByLabel("Name", { exact: true }).fill(name);
    await position();
    await go(page, "Save", "Places");
    return placeCalled(run, name);
  };
  const paste = async (text) => {
    await find(page, text);
    await expect(page.locator('[name="lat"]')).toHaveValue(/^52\.5/);
    await rested(page);
  };
  const circle = page.locator(".map-circle");
  const radiusPixels = async () => (await circle.boundingBox()).width / 2;

  const school = await add("School", async () => {
    await tap(page, "Save");
    await see(page, "First find the place on the map");
    await page.getByLabel("Kind").selectOption("school");
    await paste("geo:52.5163,13.3777");
  });
  expect(school).toMatchObject({ kind: "school", lat: 52.5163, lon: 13.3777, radius: 100 });

  // The circle's radius is 100 m, so a drag of that many pixels moves the pin by as much.
  const gym = await add("Gym", async () => {
    await paste("52.52° N, 13.405° E");
    await drag(page, await middleOf(circle), { x: 0, y: await radiusPixels() });
  });
  expect(metresBetween(gym, { lat: 52.52 + 100 / 111_195, lon: 13.405 })).toBeLessThan(3);

  const here = await add("Café", async () => {
    await tap(page, "Here");
    await see(page, "Your location is not known just now.");
    run(["record"], JSON.stringify({ ...TOWN, accuracy: 10 }));
    await tap(page, "Here");
    await expect(page.locator('[name="lat"]')).toHaveValue(/^41\.3874/);
  });
  expect(here).toMatchObject(TOWN);

  await add("Hidden", async () => {
    await paste("52.53, 13.39");
    await page.getByLabel("Hide me there").check();
  });
  run(["contact", "add", "Ana"]);
  run(["share", "Ana", "--for", "2h"]);
  await go(page, /^Hidden/, "Hidden");
  const pixels = await radiusPixels();
  await drag(page, await middleOf(page.getByLabel("Move the middle")), { x: -pixels, y: 0 });
  await drag(page, await middleOf(page.getByLabel("Change the size")), { x: pixels * 0.3, y: 0 });
  await expect(page.locator('[name="radius"] :checked')).toHaveText("430 ft");
  await page.getByLabel("Change the size").press("ArrowLeft");
  await inspect(page, "place-dragged");
  await tap(page, "Save");
  await expect(sheet(page)).toContainText("Ana");
  expect(placeCalled(run, "Hidden")).toMatchObject({ lat: 52.53, lon: 13.39, radius: 100 });
  await agree(page, "Confirm");
  await arrive(page, "Places");
  const moved = placeCalled(run, "Hidden");
  expect(moved.radius).toBe(120);
  expect(moved.lon).toBeLessThan(13.39);
  expect(Math.abs(metresBetween(moved, { lat: 52.53, lon: 13.39 }) - 100)).toBeLessThan(3);
});

test("a new place has no position until the pin is put, and a large circle stays on the map", async ({ install }) => {
  const { page, url, run } = await install(...DEMO);
  await page.goto(`${url}new-place`);
  await page.getByLabel("Name", { exact: true }).fill("Dentist");
  await page.getByLabel("Reaches").selectOption("2000");
  await rested(page);
  const map = await page.locator(".map-canvas").boundingBox();
  const circle = await page.locator(".map-circle").boundingBox();
  const handle = await page.getByLabel("Change the size").boundingBox();
  expect(circle.width).toBeLessThan(map.width);
  expect(handle.x + handle.width).toBeLessThan(map.x + map.width);

  await tap(page, "Save");
  await see(page, "First find the place on the map");
  expect(placeCalled(run, "Dentist")).toBeUndefined();
});

test("an import shows what came in, and leads on to home, work and the calendar", async ({ install }) => {
  const { page, url, run } = await install(...DEMO.slice(1));
  const rows = ["time,lat,lon,accuracy"];
  for (let minutes = 0; minutes < 5 * 1440; minutes += 10) {
    const time = new Date(Date.parse("2026-03-02T00:00:00Z") + minutes * 60_000);
    const { lat, lon } = time.getUTCHours() >= 8 && time.getUTCHours() < 16 ? CLINIC : TOWN;
    rows.push(`${time.toISOString()},${lat},${lon},10`);
  }
  await page.goto(`${url}import`);
  const file = { name: "week.csv", mimeType: "text/csv", buffer: Buffer.from(rows.join("\n")) };
  await page.getByLabel("Choose a file").setInputFiles(file);
  await see(page, "Added 720 locations.");
  await see(page, /from Mon,? 2 Mar to Sat,? 7 Mar/);
  await expect(picture(page).locator(".map-place")).toHaveCount(2);
  await inspect(page, "imported");
  for (const kind of ["home", "work"]) {
    await go(page, new RegExp(`^Is this ${kind}`), "Name this place");
    await go(page, "Save", "Imported");
  }
  expect(run(["policy", "show"]).places.map(({ kind }) => kind)).toEqual(["home", "work"]);

  await go(page, "See your days", "Choose a day");
  await expect(page.getByRole("table").getByRole("link")).toHaveText(["2", "3", "4", "5", "6", "7"]);
  await inspect(page, "calendar");
  await go(page, /4 Mar/, "Places");
  await expect(picture(page).locator(".map-stop")).toHaveCount(2);

  await tap(page, "Your places");
  await go(page, /^Work/, "Work");
  await tap(page, "All 5 stays");
  await expect(page.locator('a[href^="timeline?day"]')).toHaveCount(5);
  await inspect(page, "visits");
});
