// The editor's buttons: over the picture, and in the viewer's panels.

/** @import { Edit, Ends, GraphNode } from "../base/types.js" */
import { commandButton } from "../base/commands.js";
import { button } from "../base/controls.js";
import { byId, fill, html } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { counted } from "../base/words.js";
import { pairKey } from "../model/graph.js";
import { selectedNode } from "../model/selection.js";
import { state, watch } from "../model/state.js";
import { note } from "../panels/parts.js";
import { drawEdges, isDrawn } from "./connecting.js";
import { changing, ownEdges, pinnable } from "./edit-commands.js";
import { unplacedNodes } from "./tidying.js";
import { canEdit, commit } from "./undoing.js";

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

/** Gives a name that is only used a record of its own, where it now stands. @param {GraphNode} node */
function declare({ id, record, box: [x, y] }) {
  /** @type {Edit} */
  let edit = { op: "addNode", id, fields: { x, y } };
  if (record?.declared === false) edit = { op: "setNode", id, set: {}, unset: ["declared"] };
  commit(`Declare ${id}`, [edit]);
}

export function selectionActions() {
  const { connect, group, pin, remove } = changing;
  const node = selectedNode();
  const isPinned = pinnable().every((node) => node.pinned);
  const buttons = [
    node && canEdit() && !node.declared && button("Declare this node", () => declare(node)),
    connect.when() && commandButton(connect, "Edge"),
    group.when() && commandButton(group, "Group"),
    pin.when() && commandButton(pin, isPinned ? "Unpin" : "Pin"),
    remove.when() &&
      commandButton(
        remove,
        state.selection.arrow && `Delete ${counted(ownEdges().length, "edge")}`,
      ),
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
