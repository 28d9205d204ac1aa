// Going places in the picture.

/** @import { Edge, Finding, Point } from "../base/types.js" */
/** @import { Focus } from "../model/state.js" */
import { centre, union } from "../base/geometry.js";
import { findingKey } from "../model/graph.js";
import { Lighting } from "../model/lighting.js";
import { selectEdge, selectedNodes, selectNodes, toggled } from "../model/selection.js";
import { state, update } from "../model/state.js";
import { camera } from "./camera.js";

/** @type {Record<string, Point>} */
export const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @param {string} id */
export function toggleClosed(id) {
  update({ closed: toggled(state.closed, id) });
}

export function fitAll() {
  if (state.scene) camera.fit(state.scene.bounds());
}

/** Brings nodes into view, and opens the containers that hide them. @param {string[]} ids */
export function reveal(ids) {
  const graph = state.graph;
  const present = ids.filter((id) => graph?.nodes.has(id));
  if (!graph || present.length === 0) return;
  const around = new Set(present.flatMap((id) => graph.ancestors(id)));
  const closed = state.closed.filter((id) => !around.has(id));
  if (closed.length < state.closed.length) update({ closed });
  const scene = state.scene;
  if (scene) camera.reveal(union(present.map((id) => scene.boxOf(id))));
}

/** @param {string} id */
export function goToNode(id) {
  selectNodes([id]);
  reveal([id]);
}

/** @param {Edge} edge */
export function goToEdge(edge) {
  selectEdge(edge);
  reveal([edge.from, edge.to]);
}

/** @param {Finding} finding */
export function goToFinding(finding) {
  update({ selection: { nodes: [], finding: findingKey(finding) }, tab: "findings" });
  const edges = state.graph?.edgesAt(finding.edges) ?? [];
  reveal([...finding.nodes, ...edges.flatMap((edge) => [edge.from, edge.to])]);
}

/** @param {Focus} focus */
export function focusOn(focus) {
  update({ focus, mode: "picture", selection: { nodes: [focus.id] }, tab: "details" });
  const scene = state.scene;
  if (!scene) return;
  const boxes = [...new Lighting(scene).nodes].map((id) => scene.boxOf(id));
  if (boxes.length > 0) camera.reveal(union(boxes));
}

/** Selects the nearest box in a direction, or at first the one in the middle of the view.
 * @param {Point} direction */
export function stepSelection([right, down]) {
  const scene = state.scene;
  if (!scene) return;
  const current = selectedNodes().at(-1);
  const [x, y] = centre(current ? scene.boxOf(current.id) : camera.view());
  let best = { id: "", cost: Number.POSITIVE_INFINITY };
  for (const [id, shape] of scene.shapes) {
    const [otherX, otherY] = centre(shape.box);
    const ahead = (otherX - x) * right + (otherY - y) * down;
    const aside = Math.abs((otherX - x) * down + (otherY - y) * right);
    if (shape.isFrame || (current && ahead <= 0)) continue;
    const cost = Math.abs(ahead) + 2 * aside;
    if (cost < best.cost) best = { id, cost };
  }
  if (Number.isFinite(best.cost)) goToNode(best.id);
}
