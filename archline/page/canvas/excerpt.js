// `render --focus` and `--depth` paint a part of a diagram, with its boxes moved together.
// The rest has no place in such a picture, so the page takes that part for the whole.

/** @import { Box, GraphNode, Picture } from "../base/types.js" */
/** @import { Painted } from "./painted.js" */
import { centre, isSameBox, shifted } from "../base/geometry.js";
import { Graph } from "../model/graph.js";

/** Where a node is painted, if it is. @param {Painted} painted @param {string} id */
function paintedBox(painted, id) {
  const rect = painted.shapes.get(id)?.querySelector("rect");
  if (!rect) return null;
  const numbers = ["x", "y", "width", "height"].map((name) => Number(rect.getAttribute(name)));
  return /** @type {Box} */ (numbers);
}

/** The picture itself, or if it is an excerpt, one that has only what is painted.
 * @param {Painted} painted @returns {Picture} */
export function asPainted(painted) {
  const picture = painted.picture;
  const graph = new Graph(picture);
  /** The box that shows a node: its own, or a closed container's. @param {string} id */
  const shownAs = (id) => {
    if (painted.shapes.has(id)) return id;
    return graph.ancestors(id).find((each) => painted.isClosed(each));
  };
  /** @param {GraphNode} node */
  const isInPlace = ({ id, box, closedBox }) => {
    const actual = paintedBox(painted, id);
    if (!actual) return shownAs(id) !== undefined;
    return isSameBox(actual, closedBox && painted.isClosed(id) ? closedBox : box);
  };
  if (picture.nodes.every(isInPlace)) return picture;

  const nodes = picture.nodes.flatMap((node) => {
    const box = paintedBox(painted, node.id);
    if (!box) return [];
    if (!node.closedBox || painted.isClosed(node.id)) return { ...node, box, closedBox: null };
    const [x, y] = centre(box);
    const [oldX, oldY] = centre(node.closedBox);
    return { ...node, box, closedBox: shifted(node.closedBox, [x - oldX, y - oldY]) };
  });
  const edges = picture.edges.map((edge) => {
    const from = shownAs(edge.from) ?? edge.from;
    const to = shownAs(edge.to) ?? edge.to;
    return { ...edge, from, to, deleted: from === to && edge.from !== edge.to };
  });
  const findings = picture.findings.map((finding) => ({
    ...finding,
    nodes: finding.nodes.flatMap((id) => shownAs(id) ?? []),
  }));
  return { ...picture, nodes, edges, findings, notices: ["This is a part of the diagram."] };
}
