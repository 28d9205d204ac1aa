// Which boxes and arrows stand out, for the focus or the selection.

/** @import { Edge } from "../base/types.js" */
/** @import { Scene } from "../canvas/scene.js" */
import { pairKey } from "./graph.js";
import { focusEdges } from "./reach.js";
import { selectedEdges, selectedFinding, selectedNode } from "./selection.js";
import { state } from "./state.js";

/** @typedef {{from: string, to: string, edges: Edge[], role: "uses" | "usedBy" | "chosen"}} LitArrow */

export class Lighting {
  /** Ids of boxes and containers that are on show. @type {Set<string>} */
  nodes = new Set();
  /** @type {Map<string, LitArrow>} */
  arrows = new Map();
  /** How far the rest of the picture fades. @type {"" | "soft" | "strong"} */
  fade = "";

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    const { focus, selection } = state;
    const finding = selectedFinding();
    const node = selectedNode();
    if (finding) {
      for (const id of finding.nodes) this.#addNode(id);
      for (const edge of scene.graph.edgesAt(finding.edges)) this.#addEdge(edge, "chosen");
    } else if (focus && scene.graph.nodes.has(focus.id)) {
      this.fade = "strong";
      this.#addNode(focus.id);
      if (focus.kind === "paths") this.#addNode(focus.to);
      const role = focus.kind === "usedBy" ? "usedBy" : "uses";
      // A container's edges are drawn from its frame, since one for each member would be too many.
      const inside = scene.graph.within(focus.id);
      for (const id of inside) this.#addNode(id);
      const end = (/** @type {string} */ id) => (inside.has(id) ? focus.id : id);
      for (const edge of focusEdges(scene.graph, focus))
        this.#addEdge(edge, role, end(edge.from), end(edge.to));
    } else if (node) {
      this.#addNeighbours(node.id);
    }
    if (selection.arrow) {
      const { from, to } = selection.arrow;
      for (const edge of selectedEdges()) this.#addEdge(edge, "chosen", from, to);
    }
    if (!this.fade && this.arrows.size > 0) this.fade = "soft";
  }

  /** @param {string} id */
  #addNode(id) {
    if (this.scene.graph.nodes.has(id)) this.nodes.add(this.scene.standIn(id));
  }

  /** @param {Edge} edge @param {LitArrow["role"]} role */
  #addEdge(edge, role, source = edge.from, target = edge.to) {
    const from = this.scene.standIn(source);
    const to = this.scene.standIn(target);
    const key = pairKey(from, to);
    this.nodes.add(from).add(to);
    if (from === to && !this.scene.arrows.has(key)) return;
    const edges = this.arrows.get(key)?.edges ?? [];
    edges.push(edge);
    this.arrows.set(key, { from, to, edges, role });
  }

  /** @param {string} id */
  #addNeighbours(id) {
    const graph = this.scene.graph;
    const around = new Set(graph.ancestors(id));
    const isContainer = graph.members(id).length > 0;
    /** A container has too many edges to show each, so they end at its peers. @param {string} far */
    const peer = (far) => {
      if (!isContainer) return far;
      return graph.ancestors(far).findLast((each) => !around.has(each)) ?? far;
    };
    for (const each of graph.within(id)) this.#addNode(each);
    for (const edge of graph.crossing(id, "uses")) this.#addEdge(edge, "uses", id, peer(edge.to));
    for (const edge of graph.crossing(id, "usedBy")) {
      this.#addEdge(edge, "usedBy", peer(edge.from), id);
    }
  }
}
