// Sends forms, shows their sheets and errors, and keeps live pages up to date. Every decision is made in Rust.

/** @typedef {{go?: string, sheet?: string, error?: string, field?: string | null}} Reply */
/** @typedef {{postMessage(text: string): void, onmessage: ((event: {data: string}) => void) | null}} Bridge */

const REFRESH_MS = 1500;
const TOAST_MS = 8000;

const bridge = /** @type {{thereabouts?: Bridge}} */ (/** @type {unknown} */ (window)).thereabouts;
const toast = /** @type {HTMLElement} */ (document.getElementById("toast"));
const sheet = /** @type {HTMLDialogElement} */ (document.getElementById("sheet"));
const screenOf = (/** @type {Document} */ page) => /** @type {HTMLElement} */ (page.getElementById("screen"));
const wordsFor = (/** @type {string} */ name) => screenOf(document).dataset[name] ?? "";

/** The markup that the screen was last given, to tell whether a refresh brings anything new. */
let shown = screenOf(document).outerHTML;
/** Counts what the owner has done, so that a refresh from before it is dropped. */
let actions = 0;
let isSending = false;
let isEdited = false;
let toastTimer = 0;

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

/** Tells the styles how high the tab bar is, since large text spreads it over more than one row. */
function measureTabs() {
  const links = [...document.querySelectorAll(".tabs a")].map((link) => link.getBoundingClientRect());
  if (links.length === 0) return;
  const height = links[links.length - 1].bottom - links[0].top;
  document.documentElement.style.setProperty("--bar", `${height}px`);
}

function hideToastLater() {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
}

/**
 * @param {string} text
 * @param {boolean} isError
 */
function say(text, isError) {
  toast.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  toast.classList.toggle("error", isError);
  hideToastLater();
}

/**
 * Fetches this page again and puts it in place, keeping the scroll position and the focus.
 * @param {boolean} isLive Whether nobody asked for it, so that it must disturb nothing.
 */
async function refresh(isLive) {
  const address = new URL(location.href);
  const started = actions;
  address.searchParams.set("live", isLive ? "yes" : "");
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  const next = screenOf(page);
  if (isLive && (next.outerHTML === shown || started !== actions || !isAtRest())) return;
  const focused = [...screenOf(document).querySelectorAll("a, button, input, select")].findIndex((it) =>
    it.matches(":focus-visible"),
  );
  shown = next.outerHTML;
  isEdited = false;
  screenOf(document).replaceWith(next);
  // The owner may have chosen another language.
  document.documentElement.lang = page.documentElement.lang;
  document.documentElement.dir = page.documentElement.dir;
  measureTabs();
  /** @type {HTMLElement | undefined} */ (next.querySelectorAll("a, button, input, select")[focused])?.focus();
  const news = page.querySelectorAll("#toast > *");
  if (news.length > 0) {
    toast.classList.remove("error");
    toast.replaceChildren(...news);
    hideToastLater();
  }
}

/** Whether the screen can change without taking anything from under the owner's hand. */
function isAtRest() {
  return !document.hidden && !isSending && !isEdited && !document.querySelector("dialog[open], #screen :active");
}

/**
 * Shows a sheet, and gives the value of the button that closed it, which is empty for no.
 * @param {string} markup
 * @returns {Promise<string>}
 */
function ask(markup) {
  sheet.replaceChildren(...new DOMParser().parseFromString(markup, "text/html").body.children);
  sheet.returnValue = "";
  sheet.showModal();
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
 * @param {Reply} reply
 * @param {HTMLElement} source
 */
async function follow(reply, source) {
  if (reply.error) return refuse(reply.error, source.querySelector(`[name="${reply.field}"]`));
  if (reply.go === undefined) return;
  const target = new URL(reply.go, location.href);
  if (target.href !== location.href) {
    // A form that has been sent is no page to come back to, but a step of the first run is.
    return reply.go.startsWith("welcome") ? location.assign(target) : location.replace(target);
  }
  await refresh(false);
  if (source.hasAttribute("data-top")) scrollTo(0, 0);
}

/**
 * Runs one exchange at a time, so that a double tap acts once.
 * @param {() => Promise<void>} work
 */
async function exclusively(work) {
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

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function send(form, submitter) {
  const path = form.getAttribute("action") ?? "";
  const fields = new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, `${value}`]));
  form.closest("dialog")?.close();
  clearRefusal();
  let reply = await post(path, fields);
  if (reply.sheet) {
    const confirmed = await ask(reply.sheet);
    fields.set("confirmed", confirmed);
    reply = confirmed ? await post(path, fields) : {};
  }
  // A switch must not go on showing a change that was not made.
  if (reply.go === undefined && form.hasAttribute("data-auto")) form.reset();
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

/**
 * Redraws the map alone, so that a half-filled form stays as it is.
 * @param {HTMLElement} button
 */
async function zoom(button) {
  const address = new URL(location.href);
  const level = Number(address.searchParams.get("zoom")) + Number(button.dataset.zoom);
  address.searchParams.set("zoom", `${Math.max(-12, Math.min(6, level))}`);
  history.replaceState(null, "", address);
  address.searchParams.set("live", "yes");
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  const drawn = page.querySelector(".map > svg");
  if (drawn) button.closest(".map")?.querySelector("svg")?.replaceWith(drawn);
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method === "dialog" || event.submitter?.getAttribute("formmethod") === "dialog") return;
  event.preventDefault();
  void exclusively(() => send(form, event.submitter));
});

// This does not wait for `change`, which comes for typed text just as a tap lands on a button that would then move.
document.addEventListener("input", clearRefusal);

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  if (toast.classList.contains("error")) toast.replaceChildren();
  if (target.form?.hasAttribute("data-auto")) {
    target.form.requestSubmit();
  } else if (target instanceof HTMLInputElement && target.dataset.upload) {
    void exclusively(() => upload(target));
  } else if (target.hasAttribute("data-day") && target.value) {
    location.replace(`timeline?day=${target.value}`);
  } else if (!target.closest("dialog")) {
    isEdited = true;
    target.form?.classList.add("edited");
  }
});

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const { clientY } = event;
  if (target instanceof HTMLDialogElement && clientY < target.getBoundingClientRect().top) target.close();
  const control = target.closest("[data-open], [data-copy], [data-zoom], [data-back], [data-replace], [data-day]");
  if (!(control instanceof HTMLElement)) return;
  if (control.dataset.open) {
    /** @type {HTMLDialogElement} */ (document.getElementById(control.dataset.open)).showModal();
  } else if (control.dataset.zoom) {
    void exclusively(() => zoom(control));
  } else if (control instanceof HTMLInputElement) {
    control.showPicker();
  } else if (control instanceof HTMLAnchorElement) {
    event.preventDefault();
    const cameFromThere = control.hasAttribute("data-back") && document.referrer === control.href;
    if (cameFromThere && history.length > 1) history.back();
    else location.replace(control.href);
  } else {
    const text = control.closest("form")?.querySelector("textarea")?.value ?? "";
    navigator.clipboard.writeText(text).then(
      () => say(wordsFor("copied"), false),
      () => say(wordsFor("notCopied"), true),
    );
  }
});

// Going back must not show a page as it was before a change.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

setInterval(() => {
  // The next round tries again, and a form that is sent meanwhile says what is wrong.
  if (screenOf(document).hasAttribute("data-live") && isAtRest()) refresh(true).catch(() => {});
}, REFRESH_MS);

// The body changes its size with the window and with the text.
new ResizeObserver(() => requestAnimationFrame(measureTabs)).observe(document.body);

measureTabs();
hideToastLater();
