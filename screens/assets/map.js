// What the page's map looks at. A move shifts and scales the picture at once, and Rust draws a new one when it rests.

import { flatten, shortest, sideAt, unflatten } from "./mercator.js";
import { parse, patch } from "./patch.js";

/** @typedef {import("./mercator.js").Spot} Spot */
/** @typedef {Spot & {zoom: number}} View */
/**
 * Pixels from the middle of the map.
 * @typedef {{x: number, y: number}} Offset
 */

/** The longest side that Rust draws. A larger map gets an enlarged picture. */
const MOST_PIXELS = 2048;
const DOWNLOAD_POLL_MS = 700;

const root = document.documentElement;

/**
 * Where the owner has moved the map to. Until they do, it fits its marks, and follows them when they change.
 * @type {View | null}
 */
let moved = null;
let panned = false;
/** Counts moves and redraws, so that a picture which has been overtaken is dropped. */
let changes = 0;
let timer = 0;
let scrollBeforeFull = 0;

/** @returns {HTMLElement | null} */
export const figure = () => document.querySelector(".map[data-view]");
export const canvas = () => /** @type {HTMLElement} */ (figure()?.querySelector(".map-canvas"));
export const isFull = () => root.classList.contains("map-is-full");
export const hasMoved = () => moved !== null;
/** Whether the owner has moved the map sideways, and not only zoomed or enlarged it. */
export const hasPanned = () => panned;

/** Reads "LAT,LON,ZOOM". */
export function parseView(/** @type {string} */ text) {
  const [lat, lon, zoom] = text.split(",").map(Number);
  return { ...flatten(lat, lon), zoom };
}

/** The view of the picture as it lies in the canvas, which scales it to fit. */
function drawnView() {
  const drawn = parseView(figure()?.dataset.view ?? "");
  const { width, height } = /** @type {SVGSVGElement} */ (canvas().querySelector("svg")).viewBox.baseVal;
  const scale = Math.max(canvas().clientWidth / width, canvas().clientHeight / height);
  return { ...drawn, zoom: drawn.zoom + Math.log2(scale) };
}

export const view = () => moved ?? drawnView();

/** Where on the map a spot of the Earth is. */
export function offsetOf(/** @type {Spot} */ spot) {
  const { x, y, zoom } = view();
  return { x: shortest(spot.x - x) * sideAt(zoom), y: (spot.y - y) * sideAt(zoom) };
}

/** The spot of the Earth that is there on the map. */
export function spotAt(/** @type {Offset} */ offset) {
  const { x, y, zoom } = view();
  return { x: x + offset.x / sideAt(zoom), y: Math.min(1, Math.max(0, y + offset.y / sideAt(zoom))) };
}

/** Lays the picture where the view wants it. Call it whenever the page has a new picture. */
export function settle() {
  root.classList.toggle("map-has-moved", hasMoved());
  if (!figure()) return root.classList.remove("map-is-full");
  const drawn = drawnView();
  const { x, y } = offsetOf(drawn);
  const picture = /** @type {HTMLElement} */ (canvas().querySelector(".map-picture"));
  picture.style.transform = `translate(${x}px, ${y}px) scale(${2 ** (view().zoom - drawn.zoom)})`;
  document.dispatchEvent(new Event("mapchange"));
}

/** Moves the picture, and leaves it to the caller to ask for a new one. */
export function moveTo(/** @type {View | null} */ next) {
  moved = next;
  changes += 1;
  clearTimeout(timer);
  settle();
}

export function pan(/** @type {Offset} */ by) {
  panned = true;
  moveTo({ ...spotAt({ x: -by.x, y: -by.y }), zoom: view().zoom });
}

/**
 * Zooms so that what is at `around` stays there. A pin that marks the middle must stay on its spot instead.
 * @param {number} steps
 * @param {Offset} around
 */
export function zoom(steps, around = { x: 0, y: 0 }) {
  const share = figure()?.dataset.edit === "pin" ? 0 : 1 - 2 ** -steps;
  moveTo({ ...spotAt({ x: around.x * share, y: around.y * share }), zoom: view().zoom + steps });
}

/**
 * Adds the fields that have Rust draw the map as the owner has it.
 * @param {URLSearchParams} fields
 * @param {boolean} always Whether to give the view even if it is the one that Rust chose.
 */
export function describeMap(fields, always = false) {
  if (!figure() || !(always || hasMoved() || isFull())) return;
  const { clientWidth, clientHeight } = canvas();
  const shrink = Math.max(1, clientWidth / MOST_PIXELS, clientHeight / MOST_PIXELS);
  fields.set("map-width", `${Math.round(clientWidth / shrink)}`);
  fields.set("map-height", `${Math.round(clientHeight / shrink)}`);
  if (!always && !hasMoved()) return;
  const { lat, lon } = unflatten(view());
  fields.set("map-lat", lat);
  fields.set("map-lon", lon);
  fields.set("map-zoom", `${view().zoom - Math.log2(shrink)}`);
}

/** Fetches the map alone, so that the rest of the page stays as it is. */
export async function redraw() {
  clearTimeout(timer);
  const started = ++changes;
  const address = new URL(location.href);
  describeMap(address.searchParams);
  address.searchParams.set("live", "yes");
  address.searchParams.set("map-only", "yes");
  const radius = /** @type {HTMLSelectElement | null} */ (document.querySelector("[data-place] [name=radius]"));
  if (radius) address.searchParams.set("map-radius", radius.value);
  const next = parse(await (await fetch(address)).text()).querySelector(".map");
  const old = figure();
  if (started !== changes || !old || !next) return;
  patch(old, next);
  // Rust keeps the view within what there is to see.
  moved &&= drawnView();
  settle();
  followDownload();
}

/** Asks for a new picture once the map has rested so long. */
export function redrawAfter(/** @type {number} */ milliseconds) {
  clearTimeout(timer);
  // If the app does not answer, the old picture stays, and the next form that is sent says what is wrong.
  timer = setTimeout(() => redraw().catch(() => {}), milliseconds);
}

/** Keeps a download's progress up to date, until its streets appear. */
export function followDownload() {
  if (figure()?.querySelector("[data-busy]")) redrawAfter(DOWNLOAD_POLL_MS);
}

export function setFull(/** @type {boolean} */ full) {
  if (full) scrollBeforeFull = scrollY;
  // A circle that is being edited may no longer be where Rust would look.
  if (figure()?.dataset.edit && full) moved = view();
  root.classList.toggle("map-is-full", full);
  if (!full) scrollTo(0, scrollBeforeFull);
  moveTo(moved);
  canvas().focus({ preventScroll: true });
  redrawAfter(0);
}

addEventListener("resize", () => {
  settle();
  if (hasMoved() || isFull()) redrawAfter(100);
});
