// A place's circle on the map. The page's form holds its middle and its radius, and nothing changes until that is sent.

import { canvas, figure, hasMoved, hasPanned, moveTo, offsetOf, parseView, redrawAfter, spotAt, view } from "./map.js";
import { ARROWS, offsetOfPointer } from "./map-gestures.js";
import { flatten, metresAt, sideAt, unflatten } from "./mercator.js";

/** @typedef {import("./map.js").Offset} Offset */

/** The edge's handle keeps this far from the middle's, so that a small circle leaves both within reach. */
const LEAST_REACH_PIXELS = 40;
/** It also keeps this far from the side of the map, where the map's buttons are. */
const SIDE_PIXELS = 80;
/** A dragged radius is rounded to this. It is also the least, since no fix is much better. */
const STEP_METRES = 10;
const KEY_PIXELS = 8;

/**
 * The handle that is being dragged, and how far from its true spot it was gripped.
 * @type {{part: string, grip: Offset} | null}
 */
let drag = null;
/** What a search last filled in, which the next one may replace. */
const proposed = { name: "", kind: "" };

const field = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (document.querySelector(`[data-place] [name="${name}"]`));
const middle = () => (field("lat").value ? flatten(Number(field("lat").value), Number(field("lon").value)) : view());
const metresPerPixel = () => metresAt(middle()) / sideAt(view().zoom);
const radiusPixels = () => Number(field("radius").value) / metresPerPixel();

function setMiddle(/** @type {import("./mercator.js").Spot} */ spot) {
  const { lat, lon } = unflatten(spot);
  field("lat").value = lat;
  field("lon").value = lon;
}

/** Chooses the radius in the form's menu. One that the menu lacks is added, and the next redraw brings its words. */
function setRadius(/** @type {number} */ metres) {
  const menu = /** @type {HTMLSelectElement} */ (/** @type {unknown} */ (field("radius")));
  const value = `${Math.max(1, Math.round(metres / STEP_METRES)) * STEP_METRES}`;
  if (menu.value === value) return;
  menu.querySelector(".dragged")?.remove();
  if (![...menu.options].some((option) => option.value === value)) {
    const larger = [...menu.options].find((option) => Number(option.value) > Number(value));
    menu.add(Object.assign(new Option("…", value), { className: "dragged" }), larger);
  }
  menu.value = value;
}

/** Where the middle or the edge truly is on the map. */
function offsetOfPart(/** @type {string} */ part) {
  const at = offsetOf(middle());
  return part === "middle" ? at : { x: at.x + radiusPixels(), y: at.y };
}

/**
 * @param {string} part
 * @param {Offset} to
 */
function movePart(part, to) {
  if (part === "middle") setMiddle(spotAt(to));
  else setRadius((to.x - offsetOfPart("middle").x) * metresPerPixel());
  layOut();
}

/** How far a key moves the edge. A circle is small beside its quiet zone, and less than a step would be rounded away. */
function edgeStep() {
  return Math.max(Math.min(KEY_PIXELS, radiusPixels() / 10), STEP_METRES / metresPerPixel());
}

/** How far the edge's handle can be from a middle at `x`, and still be on the map. */
const roomBeside = (/** @type {number} */ x) => canvas().clientWidth / 2 - SIDE_PIXELS - x;

/** Zooms out until the circle fits, after a larger radius has been chosen in the menu. */
function fitCircle() {
  const room = Math.min(roomBeside(0), canvas().clientHeight / 2);
  if (radiusPixels() <= room) return;
  moveTo({ ...middle(), zoom: view().zoom - Math.log2(radiusPixels() / room) });
  redrawAfter(0);
}

/** Gives the dragged radius its words. It takes the place of a choice that reads the same. */
function nameRadius(/** @type {Element} */ dragged, /** @type {string} */ label) {
  for (const option of field("radius").querySelectorAll("option")) {
    if (option !== dragged && option.textContent === label) option.remove();
  }
  dragged.textContent = label;
}

function layOut() {
  if (!figure()?.dataset.edit) return;
  const { x, y } = offsetOfPart("middle");
  const radius = radiusPixels();
  const { style } = canvas();
  style.setProperty("--x", `${x}px`);
  style.setProperty("--y", `${y}px`);
  style.setProperty("--radius", `${radius}px`);
  style.setProperty("--reach", `${Math.max(Math.min(radius, roomBeside(x)), LEAST_REACH_PIXELS)}px`);
}

/** Goes to a spot that a search has found, and proposes its name and kind unless the owner has given their own. */
export function goToSpot(/** @type {HTMLElement} */ result) {
  const spot = parseView(result.dataset.spot ?? "");
  setMiddle(spot);
  moveTo(spot);
  redrawAfter(0);
  for (const name of /** @type {const} */ (["name", "kind"])) {
    if (field(name).value !== proposed[name]) continue;
    proposed[name] = result.dataset[name] ?? "";
    field(name).value = proposed[name];
  }
  result.closest(".results")?.replaceChildren();
  canvas().focus({ preventScroll: true });
  canvas().scrollIntoView({ block: "nearest" });
}

document.addEventListener("mapchange", () => {
  const { edit, radiusLabel } = figure()?.dataset ?? {};
  if (!edit) return;
  // Zooming chooses no position, or the place would be saved wherever the map began.
  if (edit === "pin" && hasMoved() && hasPanned()) setMiddle(view());
  const dragged = field("radius").querySelector(".dragged:checked");
  if (dragged && radiusLabel && !drag) nameRadius(dragged, radiusLabel);
  layOut();
});

document.addEventListener("pointerdown", (event) => {
  const handle = /** @type {Element} */ (event.target).closest("[data-handle]");
  if (!handle || event.button !== 0) return;
  const part = handle.getAttribute("data-part") ?? "";
  const pointer = offsetOfPointer(event);
  const at = offsetOfPart(part);
  drag = { part, grip: { x: pointer.x - at.x, y: pointer.y - at.y } };
  handle.setPointerCapture(event.pointerId);
});

document.addEventListener("pointermove", (event) => {
  if (!drag) return;
  const pointer = offsetOfPointer(event);
  movePart(drag.part, { x: pointer.x - drag.grip.x, y: pointer.y - drag.grip.y });
});

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    if (drag) redrawAfter(0);
    drag = null;
  });
}

document.addEventListener("keydown", (event) => {
  const part = /** @type {Element} */ (event.target).closest("[data-handle]")?.getAttribute("data-part");
  const arrow = ARROWS[event.key];
  if (!part || !arrow) return;
  event.preventDefault();
  const at = offsetOfPart(part);
  const step = part === "edge" ? edgeStep() : KEY_PIXELS;
  movePart(part, { x: at.x + arrow.x * step, y: at.y + arrow.y * step });
  redrawAfter(0);
});

document.addEventListener("change", ({ target }) => {
  if (figure()?.dataset.edit && target === field("radius")) fitCircle();
  layOut();
});

document.addEventListener("click", ({ target }) => {
  const result = /** @type {Element} */ (target).closest("[data-spot]");
  if (result instanceof HTMLElement) goToSpot(result);
});
