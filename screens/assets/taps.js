// Keeps the second tap of a double tap from landing on whatever has taken the place of what was tapped.
//
// A page comes with the class "resting", under which nothing takes a tap. Every change of the screen calls
// `outlastDoubleTap`, which decides for how long that holds.

/** The second tap of a double tap comes within this time. */
const DOUBLE_TAP_MS = 500;
/** A tap that is older than this is not what changed the screen. */
const LONGEST_CHANGE_MS = 5000;
/** The second tap may land this many pixels from the first. */
const SLIPS = [0, -16, 16];
const CONTROLS = "a, button, label, summary, select";

const root = document.documentElement;
let timer = 0;

// The window's name outlasts the page, as the tap must, and is stored nowhere. It gets no word of the page.
addEventListener(
  "click",
  ({ clientX, clientY, detail, target }) => {
    const isLink = Boolean(/** @type {Element} */ (target).closest("a"));
    // A click without a count came from the keyboard, and so has no position.
    window.name = [Date.now(), Number(isLink), ...(detail > 0 ? [clientX, clientY] : [])].join(" ");
  },
  true,
);

/** Whether a second tap would do harm. From link to link it would not, so one can leaf through days at any pace. */
function isAtRisk() {
  const [time, wasLink, x, y] = window.name.split(" ").map(Number);
  if (!(Math.abs(Date.now() - time) < LONGEST_CHANGE_MS)) return false;
  if (x === undefined) return Boolean(document.activeElement?.matches("button"));
  // A sheet is still sliding up, so any of its buttons may pass under the finger.
  if (document.querySelector("dialog[open]")) return true;
  const near = SLIPS.flatMap((dx) => SLIPS.map((dy) => document.elementFromPoint(x + dx, y + dy)?.closest(CONTROLS)));
  return near.some((control) => control && !(wasLink && control.matches("a")));
}

/** Whether `button` is being pressed a second time by a key, which the styles cannot keep from it. */
export const isPressedAgain = (/** @type {Element | null} */ button) =>
  root.matches(".resting") && button === document.activeElement;

/** Takes no tap for a moment, if the change of the screen has brought another control under the finger. */
export function outlastDoubleTap() {
  clearTimeout(timer);
  root.classList.remove("resting");
  if (!isAtRisk()) return;
  root.classList.add("resting");
  timer = setTimeout(() => root.classList.remove("resting"), DOUBLE_TAP_MS);
}
