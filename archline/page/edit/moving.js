// Dragging nodes. Copies move in the overlay, and the picture is not touched until the drop.

/** @import { GraphNode, Point } from "../base/types.js" */
/** @import { Scene, Shape } from "../canvas/scene.js" */
/** @import { Drag } from "../model/extensions.js" */
import { svg } from "../base/dom.js";
import { rectangle, shifted, snapped, straightArrow } from "../base/geometry.js";
import { camera } from "../canvas/camera.js";
import { overlay } from "../canvas/drawing.js";
import { shapeAt } from "../canvas/hits.js";
import { copyOf } from "../canvas/sketches.js";
import { queue } from "../live/queue.js";
import { selectedNodes, selectNodes } from "../model/selection.js";
import { state } from "../model/state.js";
import { hideHint, showDrag, showHint } from "./hint.js";
import { isInFile, moveEdits, named, outermost, regroupEdits } from "./plans.js";
import { canEdit, commit } from "./undoing.js";

// Beyond these, a frame would take too long to paint.
const MOST_COPIES = 150;
const MOST_ARROWS = 100;

/** Begins to drag a node, with the rest of the selection if it is selected.
 * @param {string} id @param {Point} start @returns {Drag | null} */
export function dragNode(id, start) {
  const scene = state.scene;
  const grabbed = scene?.graph.nodes.get(id);
  if (!scene || !grabbed || !canEdit() || !isInFile(grabbed)) return null;
  if (!state.selection.nodes.includes(id)) selectNodes([id]);
  const graph = scene.graph;
  const basis = queue.basis;
  const nodes = outermost(graph, selectedNodes().filter(isInFile));
  const moving = graph.within(...nodes.map((node) => node.id));
  const drawAt = preview(scene, moving);

  /** @param {PointerEvent} event @returns {Point} */
  const offsetAt = (event) => {
    const [x, y] = camera.pointAt(event);
    return [snapped(x - start[0]), snapped(y - start[1])];
  };
  /** @param {string | null} parent */
  const nameOf = (parent) => (parent === null ? "the top level" : graph.label(parent));

  showDrag("moving");
  return {
    move(event) {
      const parent = newParent(scene, grabbed, moving, event);
      drawAt(offsetAt(event), scene.shape(parent));
      if (parent === undefined) hideHint();
      else showHint(event, "", `Move to ${nameOf(parent)}`);
    },
    drop(event) {
      const parent = newParent(scene, grabbed, moving, event);
      const moves = moveEdits(graph, nodes, offsetAt(event));
      if (parent === undefined) commit(`Move ${named(nodes)}`, moves, basis);
      else {
        const edits = [...moves, ...regroupEdits(graph, nodes, parent)];
        commit(`Move ${named(nodes)} to ${nameOf(parent)}`, edits, basis);
      }
    },
    end() {
      overlay.replaceChildren();
      showDrag("");
    },
  };
}

/**
 * The container that a drop would move the nodes to: null for the top level, undefined for no change.
 * A frame grows with its members, so merely leaving it means nothing unless Alt is held.
 * @param {Scene} scene @param {GraphNode} grabbed @param {Set<string>} moving @param {PointerEvent} event
 */
function newParent(scene, grabbed, moving, event) {
  const point = camera.pointAt(event);
  const canHold = (/** @type {Shape} */ { node }) =>
    node.container && isInFile(node) && !moving.has(node.id);
  const target = shapeAt(scene, point, canHold)?.node.id ?? null;
  if (target === grabbed.parent) return undefined;
  if (event.altKey) return target;
  if (target === null || scene.graph.ancestors(grabbed.id).includes(target)) return undefined;
  // Where another frame merely overlaps the node's own, it stays in its own.
  const isAtHome = shapeAt(scene, point, (shape) => shape.node.id === grabbed.parent) !== null;
  const isDeeper = scene.graph.ancestors(target).some((id) => id === grabbed.parent);
  return isAtHome && !isDeeper ? undefined : target;
}

/** Fills the overlay, and returns what moves it. @param {Scene} scene @param {Set<string>} moving */
function preview(scene, moving) {
  const shapes = [...scene.shapes.values()].filter((shape) => moving.has(shape.node.id));
  const copies = svg("g", { class: "dragged" });
  if (shapes.length <= MOST_COPIES) copies.append(...shapes.map((shape) => copyOf(shape.element)));
  else {
    const outlines = shapes.map(
      ({ box: [x, y, width, height] }) => `M${x} ${y}h${width}v${height}h${-width}z`,
    );
    copies.append(svg("path", { class: "ring", d: outlines.join("") }));
  }
  const stretched = [...scene.arrows.values()]
    .filter((arrow) => moving.has(arrow.from) !== moving.has(arrow.to))
    .slice(0, MOST_ARROWS);
  const lines = svg("path", { class: "line" });
  const heads = svg("path", { class: "head" });
  const ring = svg("g");
  /** @type {Shape | undefined} */
  let ringed;
  overlay.replaceChildren(ring, svg("g", { class: "arrow chosen" }, lines, heads), copies);

  /** @param {Point} offset @param {Shape | undefined} target */
  return (offset, target) => {
    const boxOf = (/** @type {string} */ id) =>
      shifted(scene.boxOf(id), moving.has(id) ? offset : [0, 0]);
    const arrows = stretched.map(({ from, to }) => straightArrow(boxOf(from), boxOf(to)));
    copies.setAttribute("transform", `translate(${offset[0]} ${offset[1]})`);
    lines.setAttribute("d", arrows.map((arrow) => arrow.line).join(""));
    heads.setAttribute("d", arrows.map((arrow) => arrow.head).join(""));
    if (target === ringed) return;
    ringed = target;
    ring.replaceChildren();
    if (target) ring.append(svg("rect", { class: "marquee", ...rectangle(target.box), rx: 10 }));
  };
}
