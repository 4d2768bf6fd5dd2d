// Starts the pages' script, and handles the small controls. Every decision is made in Rust.

import "./forms.js";
import { measureTabs } from "./live.js";
import { followDownload, isFull, setFull, settle } from "./map.js";
import { outlastDoubleTap } from "./taps.js";
import { hideToastLater, say, wordsFor } from "./toast.js";

/**
 * Copies the button's own text, or else that of the box in its form.
 * Android's older web views refuse the clipboard's own interface, while all of them copy a selection.
 */
function copy(/** @type {HTMLElement} */ button) {
  const own = button.dataset.copy;
  const value = own || (button.closest("form")?.querySelector("textarea")?.value ?? "");
  const box = Object.assign(document.createElement("textarea"), { value, readOnly: true, className: "unseen" });
  button.after(box);
  box.select();
  box.setSelectionRange(0, value.length);
  const isCopied = document.execCommand("copy");
  box.remove();
  button.focus();
  // A button's own text is nowhere on the page to select.
  say(isCopied ? wordsFor("copied") : `${wordsFor("notCopied")} ${own}`, !isCopied);
}

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const { clientY } = event;
  if (target instanceof HTMLDialogElement && clientY < target.getBoundingClientRect().top) target.close();
  const control = target.closest("[data-open], [data-copy], [data-back], [data-replace]");
  if (!(control instanceof HTMLElement)) return;
  if (control.dataset.open) {
    /** @type {HTMLDialogElement} */ (document.getElementById(control.dataset.open)).showModal();
    outlastDoubleTap();
  } else if (control instanceof HTMLAnchorElement) {
    event.preventDefault();
    // The pages of the first run, which have no tabs, replace each other and so leave nothing to go back to.
    const hasHistory = control.hasAttribute("data-back") && document.querySelector(".tabs");
    const cameFromThere = hasHistory && document.referrer === control.href;
    if (cameFromThere && history.length > 1) history.back();
    else location.replace(control.href);
  } else {
    copy(control);
  }
});

// A host with a Back button asks here first, so that the button closes what lies over the page before it leaves.
addEventListener("back", (event) => {
  const sheet = document.querySelector("dialog[open]");
  if (sheet instanceof HTMLDialogElement) sheet.close();
  else if (isFull()) setFull(false);
  else return;
  event.preventDefault();
});

// A sheet that closes uncovers the page.
addEventListener("close", outlastDoubleTap, true);

// Going back must not show a page as it was before a change.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// The body changes its size with the window and with the text.
new ResizeObserver(() => requestAnimationFrame(measureTabs)).observe(document.body);

measureTabs();
hideToastLater();
settle();
followDownload();
outlastDoubleTap();
