// What is on show. That is the server's painting, wherever it still holds. Where an edit or a
// closed container has overtaken it, sketches stand in until the next picture comes.

/** @import { Box, Edge, GraphNode } from "../base/types.js" */
/** @import { Graph } from "../model/graph.js" */
/** @import { Painted } from "./painted.js" */
import { isSameBox, union } from "../base/geometry.js";
import { pairKey } from "../model/graph.js";
import { arrowClasses, sketchArrow, sketchBox, sketchContainer } from "./sketches.js";

/**
 * @typedef {{node: GraphNode, box: Box, isFrame: boolean, element: Element}} Shape
 * @typedef {{from: string, to: string, edges: Edge[], element: Element, label?: Element}} ShownArrow
 */

export class Scene {
  /** Outermost first. @type {Map<string, Shape>} */
  shapes = new Map();
  /** @type {Map<string, ShownArrow>} */
  arrows = new Map();
  /** The nodes that are not where, or how, the server painted them. @type {Set<string>} */
  displaced = new Set();

  /** @param {Graph} graph @param {Painted} painted @param {string[]} closed @param {boolean} wantsAllEdges */
  constructor(graph, painted, closed, wantsAllEdges) {
    this.graph = graph;
    this.painted = painted;
    this.closed = new Set(closed.filter((id) => graph.members(id).length > 0));
    for (const { node } of graph.rows((id) => !this.closed.has(id))) this.#addShape(node);
    this.#addArrows(wantsAllEdges && painted.picture.overview.on);
  }

  /** @param {string | null | undefined} id */
  shape(id) {
    return typeof id === "string" ? this.shapes.get(id) : undefined;
  }

  /** The node itself if it is on show, or else the closed container that hides it. @param {string} id */
  standIn(id) {
    if (this.shapes.has(id)) return id;
    return this.graph.ancestors(id).find((each) => this.shapes.has(each)) ?? id;
  }

  /** @param {string} id @returns {Box} */
  boxOf(id) {
    return this.shapes.get(this.standIn(id))?.box ?? [0, 0, 0, 0];
  }

  /** @returns {Box} */
  bounds() {
    const boxes = [...this.displaced].map((id) => this.boxOf(id));
    return union([this.painted.picture.bounds, ...boxes]);
  }

  /** @param {{from: string, to: string, edges: Edge[]}} arrow */
  sketch({ from, to, edges }) {
    const classes = arrowClasses(this.graph, edges);
    const hasHead = edges.some((edge) => edge.directed);
    const element = sketchArrow(this.boxOf(from), this.boxOf(to), classes, hasHead);
    element.setAttribute("data-from", from);
    element.setAttribute("data-to", to);
    return element;
  }

  /** @param {GraphNode} node */
  #addShape(node) {
    const isClosed = this.closed.has(node.id);
    const isFrame = !isClosed && this.graph.members(node.id).length > 0;
    const box = isClosed ? (node.closedBox ?? node.box) : node.box;
    const before = this.painted.nodes.get(node.id);
    let element = this.painted.shapes.get(node.id);
    if (this.painted.isClosed(node.id) !== isClosed) element = undefined;
    if (!element || !before || !isSameBox(before.box, node.box)) this.displaced.add(node.id);
    if (element && before) element = adapted(element, before, node);
    element ??= isFrame ? sketchContainer(node) : sketchBox(node, box, isClosed);
    this.shapes.set(node.id, { node, box, isFrame, element });
  }

  /** @param {boolean} addsHiddenEdges */
  #addArrows(addsHiddenEdges) {
    const { graph, painted } = this;
    /** @type {Map<string, {from: string, to: string, edges: Edge[]}>} */
    const wanted = new Map();
    /** @param {string} source @param {string} target @param {Edge[]} edges */
    const want = (source, target, edges) => {
      const from = this.standIn(source);
      const to = this.standIn(target);
      const key = pairKey(from, to);
      if (edges.length === 0 || (from === to && !painted.arrows.has(key))) return;
      wanted.set(key, { from, to, edges: [...(wanted.get(key)?.edges ?? []), ...edges] });
    };

    const isOpenedSince = (/** @type {string} */ id) =>
      painted.isClosed(id) && !this.closed.has(id);
    for (const arrow of addsHiddenEdges ? [] : graph.picture.arrows) {
      const edges = graph.edgesAt(arrow.edges);
      const splits = isOpenedSince(arrow.from) || isOpenedSince(arrow.to);
      if (splits && !painted.picture.overview.on) {
        for (const edge of edges) want(edge.from, edge.to, [edge]);
      } else want(arrow.from, arrow.to, edges);
    }
    for (const edge of graph.edges) {
      const wasHidden = this.#wasInsideOneBox(edge) && !painted.picture.overview.on;
      if (addsHiddenEdges || wasHidden) want(edge.from, edge.to, [edge]);
    }

    for (const [key, arrow] of wanted) {
      const holds = !this.displaced.has(arrow.from) && !this.displaced.has(arrow.to);
      const element = holds ? painted.arrows.get(key) : undefined;
      const label = element && painted.arrowLabels.get(key);
      this.arrows.set(key, { ...arrow, element: element ?? this.sketch(arrow), label });
    }
  }

  /** Whether the server painted one closed container over both ends. @param {Edge} edge */
  #wasInsideOneBox(edge) {
    if (this.painted.shapes.has(edge.from)) return false;
    const cover = this.graph.ancestors(edge.from).find((id) => this.painted.shapes.has(id));
    if (cover === undefined || !this.painted.isClosed(cover)) return false;
    return this.graph.ancestors(edge.to).includes(cover);
  }
}

/** A painted element, moved to where the node now is. Undefined if a move is not enough.
 * @param {Element} element @param {GraphNode} before @param {GraphNode} node */
function adapted(element, before, node) {
  const [x, y, width, height] = before.box;
  if (before.label !== node.label || width !== node.box[2] || height !== node.box[3]) {
    return undefined;
  }
  if (isSameBox(before.box, node.box)) return element;
  const moved = /** @type {Element} */ (element.cloneNode(true));
  moved.setAttribute("transform", `translate(${node.box[0] - x} ${node.box[1] - y})`);
  return moved;
}
