// Keeps a half-filled form as it is while a smaller form beside it is sent.

/** @param {HTMLFormElement} form */
const choicesIn = (form) =>
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([
    ...form.querySelectorAll("select, input:not([type=hidden])"),
  ]);

/**
 * Sets `control` as it was in a form that had `values` under its name.
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {FormDataEntryValue[]} values
 * @returns {boolean} Whether that changed it.
 */
function restore(control, values) {
  if (control instanceof HTMLSelectElement) {
    const before = control.value;
    const wanted = values.shift();
    if ([...control.options].some((option) => option.value === wanted)) control.value = `${wanted}`;
    return control.value !== before;
  }
  const before = control.checked;
  // A radio button is turned off by the one that takes its place, if the new page still has that one.
  if (control.type === "checkbox" || values.includes(control.value)) control.checked = values.includes(control.value);
  return control.checked !== before;
}

/**
 * Runs `reload`, and gives the forms other than `sent` the choices that the owner had made in them.
 * @param {HTMLElement} sent
 * @param {() => Promise<void>} reload
 */
export async function keepingEdits(sent, reload) {
  const edited = [...document.forms].filter((form) => form !== sent && form.matches(".edited"));
  const kept = new Map(edited.map((form) => [form.getAttribute("action"), new FormData(form)]));
  await reload();
  for (const form of document.forms) {
    const data = kept.get(form.getAttribute("action"));
    if (!data) continue;
    form.classList.add("edited");
    const values = new Map([...data.keys()].map((name) => [name, data.getAll(name)]));
    for (const control of choicesIn(form)) {
      const hasChanged = restore(control, values.get(control.name) ?? []);
      if (hasChanged) control.closest("details")?.setAttribute("open", "");
    }
  }
}
