// Sends forms, and shows what they lead to: a sheet, a refusal, results or another page.

import { keepingEdits } from "./edits.js";
import { exclusively, reload } from "./live.js";
import { describeMap, redraw } from "./map.js";
import { goToSpot } from "./map-editor.js";
import { parse } from "./patch.js";
import { isPressedAgain, outlastDoubleTap } from "./taps.js";
import { hideError, say, wordsFor } from "./toast.js";

/** @typedef {{go?: string, sheet?: string, show?: string, open?: string, error?: string, field?: string | null}} Reply */
/** @typedef {{postMessage(text: string): void, onmessage: ((event: {data: string}) => void) | null}} Bridge */

const bridge = /** @type {{thereabouts?: Bridge}} */ (/** @type {unknown} */ (window)).thereabouts;
const sheet = /** @type {HTMLDialogElement} */ (document.getElementById("sheet"));

/**
 * @param {string} path
 * @param {URLSearchParams} fields
 * @returns {Promise<Reply>}
 */
async function post(path, fields) {
  if (!bridge) {
    return (await fetch(path, { method: "POST", body: fields.toString() })).json();
  }
  return new Promise((resolve) => {
    bridge.onmessage = (event) => resolve(JSON.parse(event.data));
    bridge.postMessage(`/${path}\n${fields}`);
  });
}

/**
 * Shows a sheet, and gives the value of the button that closed it, which is empty for no.
 * @param {string} markup
 * @returns {Promise<string>}
 */
function ask(markup) {
  sheet.replaceChildren(...parse(markup).body.children);
  sheet.returnValue = "";
  sheet.showModal();
  outlastDoubleTap();
  return new Promise((resolve) => sheet.addEventListener("close", () => resolve(sheet.returnValue), { once: true }));
}

function clearRefusal() {
  document.getElementById("refusal")?.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

/**
 * Shows why a form was refused: beside the field to blame if that is on show, and otherwise as a toast.
 * @param {string} text
 * @param {HTMLElement | null} field
 */
function refuse(text, field) {
  const control = field?.closest("label.field, fieldset");
  if (!field || !control || control.getClientRects().length === 0) return say(text, true);
  const note = Object.assign(document.createElement("p"), { id: "refusal", textContent: text });
  note.setAttribute("role", "alert");
  // Fields that stand side by side have no room between them.
  (control.closest(".pair") ?? control).after(note);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", note.id);
  field.focus();
  note.scrollIntoView({ block: "center" });
}

/**
 * @param {string} markup
 * @param {HTMLElement} form
 */
function showResults(markup, form) {
  const results = document.getElementById(form.dataset.results ?? "");
  results?.replaceChildren(...parse(markup).body.children);
  const certain = results?.querySelector("[data-certain]");
  if (certain instanceof HTMLElement) goToSpot(certain);
}

/**
 * @param {Reply} reply
 * @param {HTMLElement} source
 */
async function follow(reply, source) {
  if (source.dataset.results) showResults(reply.show ?? "", source);
  if (reply.error) return refuse(reply.error, source.querySelector(`[name="${reply.field}"]`));
  if (reply.open) window.open(reply.open, "_blank", "noreferrer");
  if (reply.go === undefined) return;
  const target = new URL(reply.go, location.href);
  // A form that has been sent is no page to come back to.
  if (target.href !== location.href) return location.replace(target);
  await (source.hasAttribute("data-aside") ? keepingEdits(source, reload) : reload());
  if (source.hasAttribute("data-top")) scrollTo(0, 0);
  // A switch or a menu comes back as itself, so a second tap on it is meant.
  if (!source.hasAttribute("data-auto")) outlastDoubleTap();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function send(form, submitter) {
  const path = form.getAttribute("action") ?? "";
  const belongsToMap = form.matches(".map *");
  const fields = new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, `${value}`]));
  // A search looks first near the middle of the map.
  if (form.dataset.results) describeMap(fields, true);
  form.closest("dialog")?.close();
  clearRefusal();
  let reply = await post(path, fields);
  if (reply.sheet) {
    const confirmed = await ask(reply.sheet);
    fields.set("confirmed", confirmed);
    for (const choice of sheet.querySelectorAll("input:checked")) fields.set(choice.getAttribute("name") ?? "", "on");
    // A follow-up comes with the page to go on to if it is passed over.
    reply = confirmed ? await post(path, fields) : { go: reply.go };
  }
  // A switch must not go on showing a change that was not made.
  if (reply.go === undefined && form.hasAttribute("data-auto")) form.reset();
  // Getting streets must not cost the owner their view of the map, or a half-filled form beside it.
  if (belongsToMap && reply.go === "") return redraw();
  await follow(reply, form);
}

/** @param {HTMLInputElement} input */
async function upload(input) {
  const file = input.files?.[0];
  if (!file) return;
  say(wordsFor("reading"), false);
  const query = new URLSearchParams({ for: input.dataset.upload ?? "", name: file.name });
  await follow(await (await fetch(`upload?${query}`, { method: "POST", body: file })).json(), input);
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method === "dialog" || event.submitter?.getAttribute("formmethod") === "dialog") return;
  event.preventDefault();
  if (!isPressedAgain(event.submitter)) void exclusively(() => send(form, event.submitter));
});

// This does not wait for `change`, which comes for typed text just as a tap lands on a button that would then move.
document.addEventListener("input", clearRefusal);

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  hideError();
  if (target.form?.hasAttribute("data-auto")) {
    target.form.requestSubmit();
  } else if (target instanceof HTMLInputElement && target.dataset.upload) {
    void exclusively(() => upload(target));
  } else if (!target.closest("dialog")) {
    target.form?.classList.add("edited");
  }
});
