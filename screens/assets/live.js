// Keeps the screen up to date: anew after a form, and in place while the page is live.

import { describeMap, followDownload, moveTo, settle } from "./map.js";
import { isMapHeld } from "./map-gestures.js";
import { parse, patch } from "./patch.js";
import { say, showToast, wordsFor } from "./toast.js";

const REFRESH_MS = 1500;
const BANNER_MS = 5000;
const FOCUSABLE = "a, button, input, select";

const screenOf = (/** @type {Document} */ page) => /** @type {HTMLElement} */ (page.getElementById("screen"));

/** Counts what the owner has done, so that a refresh from before it is dropped. */
let actions = 0;
let isSending = false;

/** Tells the styles how high the tab bar is, since large text spreads it over more than one row. */
export function measureTabs() {
  const links = [...document.querySelectorAll(".tabs a")].map((link) => link.getBoundingClientRect());
  if (links.length === 0) return;
  const height = links[links.length - 1].bottom - links[0].top;
  document.documentElement.style.setProperty("--bar", `${height}px`);
}

/**
 * Runs one exchange at a time, so that a double tap acts once.
 * @param {() => Promise<void>} work
 */
export async function exclusively(work) {
  if (isSending) return;
  isSending = true;
  actions += 1;
  try {
    await work();
  } catch {
    say(wordsFor("unreachable"), true);
  } finally {
    isSending = false;
  }
}

/** Shows the page anew after a form, with empty fields and the map fitted. It keeps the scroll position and the focus. */
export async function reload() {
  const page = parse(await (await fetch(location.href)).text());
  const next = screenOf(page);
  const focused = [...screenOf(document).querySelectorAll(FOCUSABLE)].findIndex((it) => it.matches(":focus-visible"));
  screenOf(document).replaceWith(next);
  // The owner may have chosen another language.
  document.documentElement.lang = page.documentElement.lang;
  document.documentElement.dir = page.documentElement.dir;
  measureTabs();
  moveTo(null);
  followDownload();
  /** @type {HTMLElement | undefined} */ (next.querySelectorAll(FOCUSABLE)[focused])?.focus();
  const news = page.querySelectorAll("#toast > *");
  if (news.length > 0) showToast(news, false);
}

/** Whether the screen can change without taking anything from under the owner's hand. */
function isAtRest() {
  return !document.hidden && !isSending && !isMapHeld() && !document.querySelector("dialog[open], #screen :active");
}

function liveAddress() {
  const address = new URL(location.href);
  address.searchParams.set("live", "yes");
  describeMap(address.searchParams);
  return address.href;
}

/** Changes only what is new. Nobody asked for it, so it leaves the map's view, the scroll and the forms as they are. */
async function refresh() {
  const started = actions;
  const address = liveAddress();
  const page = parse(await (await fetch(address)).text());
  if (started !== actions || !isAtRest() || address !== liveAddress()) return;
  patch(screenOf(document), screenOf(page));
  measureTabs();
  settle();
}

setInterval(() => {
  // The next round tries again, and a form that is sent meanwhile says what is wrong.
  if (screenOf(document).hasAttribute("data-live") && isAtRest()) refresh().catch(() => {});
}, REFRESH_MS);

/** A page that is not live still has to show a call for help that begins, and lose one that ends. */
async function refreshBanner() {
  const [old, next] = [document, parse(await (await fetch("banner?live=yes")).text())].map((page) =>
    page.getElementById("banner"),
  );
  if (old && next && isAtRest()) patch(old, next);
}

setInterval(() => {
  const needsBanner = !screenOf(document).hasAttribute("data-live") && document.querySelector(".tabs");
  if (needsBanner && isAtRest()) refreshBanner().catch(() => {});
}, BANNER_MS);
