// The commands that change the diagram.

/** @import { Command } from "../base/commands.js" */
/** @import { Edit } from "../base/types.js" */
import { toast } from "../base/controls.js";
import { GRID } from "../base/geometry.js";
import { counted } from "../base/words.js";
import { DIRECTIONS } from "../canvas/navigation.js";
import { selectedEdges, selectedNodes, selectNodes } from "../model/selection.js";
import { state } from "../model/state.js";
import { askForTarget } from "./connecting.js";
import { focusForm } from "./form.js";
import { askForGroup, askForLabel, askForNode } from "./naming.js";
import { isInFile, moveEdits, named } from "./plans.js";
import { tidy, tidyAll } from "./tidying.js";
import { canEdit, canRedo, canUndo, commit, redo, undo } from "./undoing.js";

/** The selected nodes that can be edited. */
function ownNodes() {
  return canEdit() ? selectedNodes().filter(isInFile) : [];
}

export function ownEdges() {
  return canEdit() ? selectedEdges().filter((edge) => edge.drawn && edge.change !== "removed") : [];
}

const hasNodes = () => ownNodes().length > 0;
const hasOneNode = () => ownNodes().length === 1;
const canTidy = () => canEdit() && Boolean(state.graph?.nodes.size);

function remove() {
  const nodes = ownNodes();
  const edges = ownEdges();
  /** @type {Edit[]} */
  const edits = nodes.map(({ id }) => ({ op: "removeNode", id }));
  for (const { from, to, record } of edges)
    edits.push({ op: "removeEdge", from, to, where: record ?? {} });
  const what = nodes.length > 0 ? named(nodes) : counted(edges.length, "edge");
  const hasMembers = nodes.some((node) => state.graph?.members(node.id).length);
  commit(`Delete ${what}`, edits);
  selectNodes([]);
  toast(hasMembers ? `Deleted ${what}. The members have moved up.` : `Deleted ${what}.`, {
    action: { label: "Undo", run: undo },
  });
}

/** The boxes that pinning the selection pins: a container has no position of its own. */
export function pinnable() {
  const graph = state.graph;
  const ids = graph?.within(...ownNodes().map((node) => node.id)) ?? [];
  const nodes = [...ids].flatMap((id) => graph?.nodes.get(id) ?? []);
  return nodes.filter((node) => isInFile(node) && !graph?.members(node.id).length);
}

function togglePin() {
  const nodes = pinnable();
  const pins = !nodes.every((node) => node.pinned);
  /** @type {Edit[]} */
  const edits = nodes.map(({ id, box, stored }) => {
    if (!pins) return { op: "setNode", id, set: {}, unset: ["pinned"] };
    const position = stored ? {} : { x: box[0], y: box[1] };
    return { op: "setNode", id, set: { pinned: true, ...position }, unset: [] };
  });
  commit(`${pins ? "Pin" : "Unpin"} ${named(ownNodes())}`, edits);
}

/** @param {string} key */
function nudge(key) {
  const [right, down] = DIRECTIONS[key.replace("Shift+", "")];
  if (!state.graph) return;
  commit(
    `Move ${named(ownNodes())}`,
    moveEdits(state.graph, ownNodes(), [right * GRID, down * GRID]),
  );
}

/** @satisfies {Record<string, Command>} */
export const changing = {
  add: { label: "Add a node", keys: ["N"], icon: "plus", when: canEdit, run: () => askForNode() },
  connect: {
    label: "Draw an edge",
    keys: ["E"],
    icon: "plus",
    when: hasOneNode,
    run: () => askForTarget(ownNodes()[0]),
  },
  relabel: {
    label: "Change the label",
    keys: ["Enter", "F2"],
    when: () => hasOneNode() || ownEdges().length === 1,
    run: () => (hasOneNode() ? askForLabel(ownNodes()[0]) : focusForm()),
  },
  fields: {
    label: "Edit the fields",
    keys: ["I"],
    when: () => hasOneNode() || ownEdges().length === 1,
    run: focusForm,
  },
  nudge: {
    label: "Move",
    keys: Object.keys(DIRECTIONS).map((key) => `Shift+${key}`),
    keysShown: "Shift+Arrows",
    when: () => hasNodes() && state.mode === "picture",
    run: nudge,
  },
  group: {
    label: "Group in a new container",
    keys: ["G"],
    icon: "group",
    when: hasNodes,
    run: askForGroup,
  },
  pin: { label: "Pin or unpin", keys: ["P"], icon: "pin", when: hasNodes, run: togglePin },
  remove: {
    label: "Delete",
    keys: ["Delete", "Backspace"],
    icon: "trash",
    when: () => hasNodes() || ownEdges().length > 0,
    run: remove,
  },
  tidy: {
    label: "Store the missing positions",
    keys: ["T"],
    icon: "tidy",
    when: canTidy,
    run: tidy,
  },
  tidyAll: { label: "Lay out all but the pinned", keys: ["Shift+T"], when: canTidy, run: tidyAll },
  undo: { label: "Undo", keys: ["Ctrl+Z"], icon: "undo", when: canUndo, run: undo },
  redo: { label: "Redo", keys: ["Ctrl+Shift+Z", "Ctrl+Y"], icon: "redo", when: canRedo, run: redo },
};
