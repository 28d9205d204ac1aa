// The edits that do what the user asks, worked out from the graph.

/** @import { Box, Edit, GraphNode, Point } from "../base/types.js" */
/** @import { Graph } from "../model/graph.js" */
import { centre, grown, overlaps, snapped } from "../base/geometry.js";
import { counted } from "../base/words.js";
import { NEW_BOX } from "./pending.js";

const CLEARANCE = 20;
const MOST_RINGS = 12;

/** Whether it is in the file, and not only in an earlier version or at an edge's end.
 * @param {GraphNode} node */
export function isInFile(node) {
  return node.declared && node.change !== "removed";
}

/** One node's name, or how many there are. @param {GraphNode[]} nodes */
export function named(nodes) {
  return nodes.length === 1 ? nodes[0].label : counted(nodes.length, "node");
}

/** Those of some nodes that no other of them contains. @param {Graph} graph @param {GraphNode[]} nodes */
export function outermost(graph, nodes) {
  const ids = new Set(nodes.map((node) => node.id));
  return nodes.filter((node) => !graph.ancestors(node.id).some((id) => ids.has(id)));
}

/** A container has no position of its own, so moving it moves all that it holds.
 * @param {Graph} graph @param {GraphNode[]} nodes @param {Point} offset @returns {Edit[]} */
export function moveEdits(graph, nodes, [right, down]) {
  const ids = [...graph.within(...nodes.map((node) => node.id))];
  const leaves = ids
    .flatMap((id) => graph.nodes.get(id) ?? [])
    .filter((node) => isInFile(node) && !graph.members(node.id).some(isInFile));
  if (leaves.length === 0 || (right === 0 && down === 0)) return [];
  const positions = leaves.map(({ id, box }) => [
    id,
    [snapped(box[0] + right), snapped(box[1] + down)],
  ]);
  return [{ op: "move", positions: Object.fromEntries(positions) }];
}

/** An id as the file spells it, which may be as a number. @param {Graph} graph @param {string} id */
export function spelt(graph, id) {
  const value = graph.nodes.get(id)?.record?.id;
  return String(value) === id ? value : id;
}

/** @param {Graph} graph @param {GraphNode[]} nodes @param {string | null} parent @returns {Edit[]} */
export function regroupEdits(graph, nodes, parent) {
  const changing = nodes.filter((node) => node.parent !== parent);
  return changing.map(({ id }) => {
    if (parent === null) return { op: "setNode", id, set: {}, unset: ["parent"] };
    return { op: "setNode", id, set: { parent: spelt(graph, parent) }, unset: [] };
  });
}

/** Puts a node in a container. If it is far from there it moves, or the frame would stretch to it.
 * @param {Graph} graph @param {GraphNode} node @param {GraphNode} parent @returns {Edit[]} */
export function adoptEdits(graph, node, parent) {
  const edits = regroupEdits(graph, [node], parent.id);
  if (node.pinned || overlaps(parent.box, node.box)) return edits;
  const [x, y] = freeBox(graph, centre(parent.box), node.box[2], node.box[3]);
  return [...moveEdits(graph, [node], [x - node.box[0], y - node.box[1]]), ...edits];
}

/** An id that no node has: made from a label, or the next position where ids are those.
 * @param {Graph} graph @param {string} label */
export function freeId(graph, label) {
  const nodes = graph.picture.nodes.filter(isInFile);
  if (nodes.some((node) => node.record?.id === undefined)) return String(nodes.length);
  const words = label.toLowerCase().match(/[\p{L}\p{M}\p{N}_./]+/gu) ?? ["node"];
  const stem = words.join("-");
  let id = stem;
  for (let number = 2; graph.nodes.has(id); number++) id = `${stem}-${number}`;
  return id;
}

/** Room for a box, as near to a point as is free. @param {Graph} graph @param {Point} point @returns {Box} */
export function freeBox(graph, [x, y], width = NEW_BOX.width, height = NEW_BOX.height) {
  const leaves = graph.picture.nodes.filter((node) => graph.members(node.id).length === 0);
  /** @param {number} right @param {number} down @returns {Box} */
  const boxAway = (right, down) => [
    snapped(x - width / 2 + right * (width + CLEARANCE)),
    snapped(y - height / 2 + down * (height + CLEARANCE)),
    width,
    height,
  ];
  for (let ring = 0; ring < MOST_RINGS; ring++) {
    const boxes = [boxAway(ring, 0), boxAway(-ring, 0), boxAway(0, ring), boxAway(0, -ring)];
    const free = boxes.find(
      (box) => !leaves.some((node) => overlaps(grown(box, CLEARANCE), node.box)),
    );
    if (free) return free;
  }
  return boxAway(0, 0);
}
