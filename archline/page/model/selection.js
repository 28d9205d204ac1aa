// What is selected, as it stands in today's graph. Another writer may have removed any of it.

/** @import { Edge, GraphNode } from "../base/types.js" */
import { findingKey, pairKey } from "./graph.js";
import { state, update } from "./state.js";

/** @returns {GraphNode[]} */
export function selectedNodes() {
  return state.selection.nodes.flatMap((id) => state.graph?.nodes.get(id) ?? []);
}

/** The selected node, if there is just one. */
export function selectedNode() {
  const nodes = selectedNodes();
  return nodes.length === 1 ? nodes[0] : null;
}

/** The edges that the selected arrow, or cell of the matrix, stands for. @returns {Edge[]} */
export function selectedEdges() {
  const { graph, scene, selection, mode } = state;
  if (!graph || !selection.arrow) return [];
  const { from, to, nth } = selection.arrow;
  if (nth !== undefined) return parallelEdges(from, to).slice(nth, nth + 1);
  const drawn = scene?.arrows.get(pairKey(from, to));
  return drawn && mode === "picture" ? drawn.edges : graph.between(from, to);
}

/** @param {string} from @param {string} to */
function parallelEdges(from, to) {
  return state.graph?.edgesOf(from, "uses").filter((edge) => edge.to === to) ?? [];
}

export function selectedFinding() {
  const key = state.selection.finding;
  if (!key) return undefined;
  return state.graph?.picture.findings.find((finding) => findingKey(finding) === key);
}

export function hasSelection() {
  return selectedNodes().length > 0 || selectedEdges().length > 0 || Boolean(selectedFinding());
}

/** @param {string[]} nodes */
export function selectNodes(nodes) {
  update({ selection: { nodes }, tab: nodes.length > 0 ? "details" : state.tab });
}

/** Adds a node to the selection, or takes it out. @param {string} id */
export function toggleSelected(id) {
  selectNodes(toggled(state.selection.nodes, id));
}

/** @param {string} from @param {string} to */
export function selectArrow(from, to) {
  update({ selection: { nodes: [], arrow: { from, to } }, tab: "details" });
}

/** @param {Edge} edge */
export function selectEdge(edge) {
  const { from, to } = edge;
  const nth = parallelEdges(from, to).indexOf(edge);
  update({ selection: { nodes: [], arrow: { from, to, nth } }, tab: "details" });
}

/** @param {string[]} ids @param {string} id */
export function toggled(ids, id) {
  return ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id];
}
