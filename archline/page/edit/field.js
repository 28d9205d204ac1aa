// One text field of a form. It follows the file until the user types, and then keeps what they type.

import { html } from "../base/dom.js";
import { update } from "../model/state.js";

/**
 * @typedef {object} FieldSpec
 * @property {string} key What tells it from the form's other fields.
 * @property {string} label
 * @property {string} value
 * @property {(text: string) => string | undefined} save Returns why not, if the text will not do.
 * @property {string} [placeholder]
 * @property {(text: string) => string[] | Promise<string[]>} [suggest]
 */

let fieldsMade = 0;

/** Whether the user has left a field that lost the focus. Another window, or the question about a
 * conflict, is only a pause. @param {HTMLInputElement} input */
export function wasLeft(input) {
  return document.activeElement !== input && !document.querySelector("dialog.conflict[open]");
}

export class Field {
  /** The spec as it was when the typing began, and so tied to that version of the file.
   * @type {FieldSpec | null} */
  #begun = null;
  #latest;
  #input;
  #suggestions;
  #problem = html("p", { class: "problem", role: "alert" });

  /** @param {FieldSpec} spec */
  constructor(spec) {
    const id = `field-${++fieldsMade}`;
    this.#latest = spec;
    this.#suggestions = html("datalist", { id: `${id}-suggestions` });
    const list = spec.suggest && this.#suggestions.id;
    this.#input = html("input", { id, list, spellcheck: "false", autocomplete: "off" });
    const label = html("label", { for: id, title: spec.label }, spec.label);
    this.element = html(
      "div",
      { class: "field" },
      label,
      this.#input,
      this.#suggestions,
      this.#problem,
    );
    this.#input.addEventListener("focus", () => this.#suggest());
    this.#input.addEventListener("input", () => this.#onInput());
    this.#input.addEventListener("keydown", (event) => this.#onKey(event));
    this.#input.dataset.key = spec.key;
    // Saving may change the form, so it waits until the focus has arrived.
    this.#input.addEventListener("blur", () =>
      setTimeout(() => {
        if (wasLeft(this.#input)) this.save();
      }),
    );
    this.follow(spec);
  }

  get isDirty() {
    return this.#begun !== null;
  }

  get hasFocus() {
    return document.activeElement === this.#input;
  }

  /** Saves what is typed, or gives it up if it will not do. */
  finish() {
    this.save();
    this.#reset();
  }

  /** @param {FieldSpec} spec */
  follow(spec) {
    this.#latest = spec;
    this.#input.placeholder = spec.placeholder ?? "";
    if (!this.isDirty && this.#input.value !== spec.value) this.#input.value = spec.value;
  }

  save() {
    const begun = this.#begun;
    if (!begun) return;
    const text = this.#input.value;
    this.#begun = null;
    const problem = text === begun.value ? undefined : begun.save(text);
    if (problem) {
      this.#begun = begun;
      this.#input.value = text;
      this.#problem.textContent = problem;
    } else this.#reset();
  }

  #reset() {
    this.#begun = null;
    this.#problem.textContent = "";
    this.follow(this.#latest);
    update({ isTyping: false });
  }

  #onInput() {
    this.#begun ??= this.#latest;
    update({ isTyping: true });
    this.#suggest();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.isComposing) return;
    if (event.key === "Enter") this.save();
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey) && !this.isDirty;
    if (event.key !== "Escape" && !isUndo) return;
    this.#reset();
    this.#input.blur();
    // With nothing typed, Ctrl+Z is meant for the diagram.
    if (isUndo) document.body.dispatchEvent(new KeyboardEvent("keydown", event));
    event.preventDefault();
  }

  async #suggest() {
    const text = this.#input.value;
    const values = (await this.#latest.suggest?.(text)) ?? [];
    if (text !== this.#input.value) return;
    this.#suggestions.replaceChildren(...values.map((value) => html("option", { value })));
  }
}
