// Having the server place the nodes.

import { toast } from "../base/controls.js";
import { fitAll } from "../canvas/navigation.js";
import { queue } from "../live/queue.js";
import { state, watch } from "../model/state.js";
import { isInFile } from "./plans.js";
import { commit, undo } from "./undoing.js";

/** The diagram that is being laid out afresh, which may leave the part that is in view. */
let awaitingLayout = "";

export function startTidying() {
  watch(["picture"], () => {
    if (queue.unsaved().length > 0) return;
    if (awaitingLayout && awaitingLayout === state.name) fitAll();
    awaitingLayout = "";
  });
}

/** The nodes whose place is only the server's suggestion. */
export function unplacedNodes() {
  const graph = state.graph;
  const nodes = graph?.picture.nodes ?? [];
  return nodes.filter((node) => !node.stored && isInFile(node) && !graph?.members(node.id).length);
}

export function tidy() {
  if (unplacedNodes().length > 0) commit("Tidy", [{ op: "tidy", all: false }]);
  else toast("Every node has its position already. Tidy all lays them out afresh.");
}

export function tidyAll() {
  awaitingLayout = state.name;
  commit("Tidy all", [{ op: "tidy", all: true }]);
  toast("Laying out all but the pinned nodes afresh.", { action: { label: "Undo", run: undo } });
}
