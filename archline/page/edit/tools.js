// The editor's buttons: over the picture, and in the viewer's panels.

/** @import { Ends } from "../base/types.js" */
import { commandButton } from "../base/commands.js";
import { button } from "../base/controls.js";
import { byId, fill, html } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { counted } from "../base/words.js";
import { pairKey } from "../model/graph.js";
import { state, watch } from "../model/state.js";
import { note } from "../panels/parts.js";
import { drawEdges, isDrawn } from "./connecting.js";
import { changing, pinnable } from "./edit-commands.js";
import { unplacedNodes } from "./tidying.js";
import { canEdit } from "./undoing.js";

export function startTools() {
  watch(["graph", "queueTurn"], () => {
    const tools = [
      commandButton(changing.add, "Node", "button quiet"),
      commandButton(changing.tidy, "Tidy", "button quiet"),
      commandButton(changing.tidyAll, "Tidy all", "button quiet"),
      html("span", { class: "divider" }),
      commandButton(changing.undo),
      commandButton(changing.redo),
    ];
    fill(byId("tools"), canEdit() ? tools : []);
  });
}

export function selectionActions() {
  const { connect, group, pin, remove } = changing;
  const isPinned = pinnable().every((node) => node.pinned);
  const buttons = [
    connect.when() && commandButton(connect, "Edge"),
    group.when() && commandButton(group, "Group"),
    pin.when() && commandButton(pin, isPinned ? "Unpin" : "Pin"),
    remove.when() && commandButton(remove, state.selection.arrow && "Delete"),
  ];
  return [buttons.some(Boolean) && html("div", { class: "actions" }, buttons)];
}

/** @param {Ends[]} wanted */
export function drawButton(wanted) {
  const missing = wanted.filter((ends) => !isDrawn(ends));
  const count = new Set(missing.map(({ from, to }) => pairKey(from, to))).size;
  if (!canEdit() || count === 0) return null;
  const words = count === 1 ? "Draw this edge" : `Draw all ${counted(count, "edge")}`;
  return button([icon("plus"), words], () => drawEdges(missing), { class: "button draw" });
}

/** What the diagram's summary says about editing it. */
export function editingNotes() {
  const picture = state.picture;
  if (!picture) return [];
  if (!picture.editable) {
    return [note(`This diagram is read-only here. Edit ${picture.path}, and the picture follows.`)];
  }
  const count = unplacedNodes().length;
  const words = `No position is stored for ${counted(count, "node")}. Tidy stores what you see, so that everyone gets the same picture.`;
  return [count > 0 && note(words)];
}
