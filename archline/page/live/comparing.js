// Choosing what to compare the diagram with.

/** @import { Command } from "../base/commands.js" */
import { button } from "../base/controls.js";
import { html } from "../base/dom.js";
import { state, update } from "../model/state.js";
import { askInDialog, textField } from "./asking.js";

function defaultRef() {
  return state.listing?.base ?? "HEAD";
}

function askForRef() {
  const ref = textField("Branch, tag or commit", state.since ?? defaultRef());
  askInDialog("Compare with", [ref.element], "Compare", () => {
    update({ since: ref.input.value.trim() || null });
    return undefined;
  });
}

/** @type {Command} */
export const compare = {
  label: "What this branch changed",
  keys: ["B"],
  when: () => state.picture !== null,
  run() {
    if (state.since) update({ since: null, tab: "details" });
    else update({ since: defaultRef(), tab: "changes" });
  },
};

export function compareControls() {
  const start = () => update({ since: defaultRef() });
  let toggle = button(`Compare with ${defaultRef()}`, start, { class: "button primary" });
  if (state.since) toggle = button("Stop comparing", () => update({ since: null }));
  return [html("div", { class: "actions" }, toggle, button("Another ref…", askForRef))];
}
