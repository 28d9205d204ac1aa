// Plain boxes and arrows, for what the server has not painted or not yet.

/** @import { Box, Edge, GraphNode } from "../base/types.js" */
/** @import { Graph } from "../model/graph.js" */
import { svg } from "../base/dom.js";
import { centre, rectangle, straightArrow } from "../base/geometry.js";
import { toneOf } from "../model/graph.js";

const CHARACTER_WIDTH = 7.5;

/** @param {string} label @param {number} width */
function clipped(label, width) {
  const characters = [...label];
  const most = Math.floor(width / CHARACTER_WIDTH);
  return characters.length <= most ? label : `${characters.slice(0, most - 1).join("")}…`;
}

/** @param {GraphNode} node @param {Box} box @param {boolean} isClosed */
export function sketchBox(node, box, isClosed) {
  const [x, y] = centre(box);
  const classes = `box ${node.style} ${isClosed ? "closed" : ""}`;
  return svg(
    "g",
    { class: classes, "data-id": node.id },
    svg("rect", { ...rectangle(box), rx: 6 }),
    svg("text", { x, y: y + 5 }, clipped(node.label, box[2])),
  );
}

/** @param {GraphNode} node */
export function sketchContainer(node) {
  const [x, y, width] = node.box;
  return svg(
    "g",
    { class: "container", "data-id": node.id },
    svg("rect", { ...rectangle(node.box), rx: 10 }),
    svg("text", { class: "title", x: x + 14, y: y + 24 }, clipped(node.label, width)),
  );
}

/** A straight arrow. @param {Box} from @param {Box} to @param {string} classes */
export function sketchArrow(from, to, classes, hasHead = true) {
  const { line, head } = straightArrow(from, to);
  return svg(
    "g",
    { class: `arrow ${classes}` },
    svg("path", { class: "line", d: line }),
    hasHead && svg("path", { class: "head", d: head }),
  );
}

/** The classes of an arrow that stands for these edges. @param {Graph} graph @param {Edge[]} edges */
export function arrowClasses(graph, edges) {
  const classes = [toneOf(graph.findingsOn(edges))];
  if (edges.every((edge) => !edge.drawn)) classes.push("undrawn");
  const change = edges[0].change;
  if (change && edges.every((edge) => edge.change === change)) classes.push(change);
  return classes.join(" ");
}

/** A copy of an element that no longer says what it stands for. @param {Element} element */
export function copyOf(element) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  for (const name of ["data-id", "data-from", "data-to"]) copy.removeAttribute(name);
  return copy;
}
