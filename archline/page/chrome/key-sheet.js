// The sheet that lists the keys.

/** @import { Command } from "../base/commands.js" */
import { commandGroups, keyName } from "../base/commands.js";
import { button, openDialog } from "../base/controls.js";
import { html } from "../base/dom.js";
import { state } from "../model/state.js";

const POINTER = [
  ["Pan", "Scroll, or drag the paper"],
  ["Zoom", "Pinch, or Ctrl+scroll"],
  ["Select several", "Shift+click, or Shift+drag"],
  ["Close or open a container", "Double-click its name"],
];
const POINTER_WHEN_EDITING = [
  ["Add a node", "Double-click the paper"],
  ["Draw an edge", "Drag the dot under a box"],
  ["Move into a container", "Drop on it"],
  ["Move out of a container", "Drop with Alt held"],
];

/** @param {Command} command */
function keyRow(command) {
  const keys = command.keysShown ?? keyName(command.keys[0]);
  return html("div", {}, html("dt", {}, command.label), html("dd", {}, html("kbd", {}, keys)));
}

/** @param {string[]} row */
function pointerRow([aim, how]) {
  return html("div", {}, html("dt", {}, aim), html("dd", { class: "aside" }, how));
}

/** @param {string} heading @param {HTMLElement[]} rows */
function group(heading, rows) {
  return html("section", {}, html("h3", {}, heading), html("dl", {}, rows));
}

export function showKeys() {
  const groups = [...commandGroups].map(([heading, commands]) =>
    group(heading, commands.filter((command) => command.keys.length > 0).map(keyRow)),
  );
  const gestures = state.isLive ? [...POINTER, ...POINTER_WHEN_EDITING] : POINTER;
  const dialog = openDialog(
    "Keys",
    "keys",
    html("div", { class: "columns" }, groups, group("Pointer", gestures.map(pointerRow))),
    html(
      "footer",
      {},
      button("Close", () => dialog.close()),
    ),
  );
}
