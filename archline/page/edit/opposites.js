// What an undo will look like, so that it shows at once. The undo itself is the server's.

/** @import { Edit } from "../base/types.js" */
/** @import { Graph } from "../model/graph.js" */

/** @param {Graph} graph As it is before the edits. @param {Edit[]} edits */
export function oppositesOf(graph, edits) {
  return edits.toReversed().flatMap((edit) => oppositeOf(graph, edit) ?? []);
}

/** Null for an edit whose undo is not foreseen. @param {Graph} graph @param {Edit} edit @returns {Edit | null} */
function oppositeOf(graph, edit) {
  if (edit.op === "addNode") return { op: "removeNode", id: edit.id };
  if (edit.op === "renameNode") return { op: "renameNode", id: edit.to, to: edit.id };
  if (edit.op === "move") {
    const nodes = Object.keys(edit.positions).flatMap((id) => graph.nodes.get(id) ?? []);
    return {
      op: "move",
      positions: Object.fromEntries(nodes.map(({ id, box }) => [id, [box[0], box[1]]])),
    };
  }
  if (edit.op === "setNode") {
    const record = graph.nodes.get(edit.id)?.record ?? {};
    const keys = [...Object.keys(edit.set), ...edit.unset];
    const set = Object.fromEntries(Object.entries(record).filter(([key]) => keys.includes(key)));
    return {
      op: "setNode",
      id: edit.id,
      set,
      unset: keys.filter((key) => !Object.hasOwn(set, key)),
    };
  }
  return null;
}
