// Buttons, dialogs and passing messages.

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { byId, html } from "./dom.js";
import { icon } from "./icons.js";

const TOAST_MILLISECONDS = 4000;
const MOST_ERRORS = 4;
const MILLISECONDS_TO_READ_A_CHARACTER = 50;

/**
 * @param {Child | Child[]} content
 * @param {(event: MouseEvent) => void} onClick
 * @param {Attributes} attributes
 */
export function button(content, onClick, attributes = {}) {
  const element = html("button", { type: "button", class: "button", ...attributes }, content);
  element.onclick = onClick;
  return element;
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => void} onClick
 * @param {Attributes} attributes
 */
export function iconButton(name, label, onClick, attributes = {}) {
  const named = { class: "button quiet square", "aria-label": label, title: label };
  return button(icon(name), onClick, { ...named, ...attributes });
}

/** One of a set of buttons, of which one is chosen.
 * @param {Child | Child[]} content @param {boolean} isChosen @param {() => void} choose */
export function choice(content, isChosen, choose) {
  return button(content, choose, { class: "choice", "aria-pressed": String(isChosen) });
}

/**
 * Opens a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {string} className
 * @param {(Child | Child[])[]} content
 */
export function openDialog(title, className, ...content) {
  const body = html("div", { class: "dialog-body" }, html("h2", {}, title), ...content);
  const dialog = html("dialog", { class: className, "aria-label": title }, body);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("pointerdown", (event) => {
    const isOnBackdrop = event.target === dialog;
    if (isOnBackdrop) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Says something for a few seconds. An error stays until it is dismissed.
 * @param {string} words
 * @param {{isError?: boolean, action?: {label: string, run: () => void}}} options
 */
export function toast(words, { isError = false, action } = {}) {
  const element = html("div", { class: "toast" }, html("span", {}, words));
  if (action) {
    const run = () => {
      element.remove();
      action.run();
    };
    element.append(button(action.label, run));
  }
  element.append(iconButton("close", "Dismiss", () => element.remove()));
  element.classList.toggle("error", isError);
  const errors = [...byId("toasts").querySelectorAll(".toast.error")];
  const others = errors.filter((each) => each.textContent !== element.textContent);
  byId("toasts").replaceChildren(...others.slice(0, MOST_ERRORS), element);
  const stay = TOAST_MILLISECONDS + words.length * MILLISECONDS_TO_READ_A_CHARACTER;
  if (!isError) setTimeout(() => element.remove(), stay);
}

/** Takes a passing message away early. An error stays. */
export function dismissToast() {
  byId("toasts").querySelector(".toast:not(.error)")?.remove();
}
