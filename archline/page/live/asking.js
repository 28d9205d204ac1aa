// A dialog with a few text fields and one thing to do.

/** @import { Child } from "../base/dom.js" */
import { button, openDialog } from "../base/controls.js";
import { html } from "../base/dom.js";

/** @param {string} label @param {string} value */
export function textField(label, value = "") {
  const input = html("input", { value, spellcheck: "false", autocomplete: "off" });
  return { input, element: html("label", { class: "stacked" }, label, input) };
}

/**
 * @param {string} title
 * @param {Child[]} content
 * @param {string} verb The words on the button.
 * @param {() => Promise<string | undefined> | string | undefined} act Returns why it failed, if it did.
 */
export function askInDialog(title, content, verb, act) {
  const problem = html("p", { class: "problem", role: "alert" });
  const submit = html("button", { class: "button primary" }, verb);
  const footer = html(
    "footer",
    {},
    button("Cancel", () => dialog.close()),
    submit,
  );
  const form = html("form", {}, content, problem, footer);
  const dialog = openDialog(title, "asking", form);
  form.querySelector("input")?.select();
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const failure = await act();
    submit.disabled = false;
    if (failure) problem.textContent = failure;
    else dialog.close();
  });
  return dialog;
}
