// The elements of the part of the matrix that is in view.

/** @import { Table } from "./table.js" */
import { button, iconButton } from "../base/controls.js";
import { html, place } from "../base/dom.js";
import { counted } from "../base/words.js";
import { arrowClasses } from "../canvas/sketches.js";
import { selectArrow, selectNodes, toggled } from "../model/selection.js";
import { state, update } from "../model/state.js";
import { weightOf } from "./table.js";

export const CELL = 26;
const INDENT = 12;

/** @param {Table} table @param {number} index */
export function rowHeading(table, index) {
  const { node, depth } = table.rows[index];
  const isOpen = table.isOpen(node.id);
  const flip = () => update({ flipped: toggled(state.flipped, node.id) });
  const label = `${isOpen ? "Close" : "Open"} ${node.label}`;
  const hasMembers = table.graph.members(node.id).length > 0;
  let twisty = html("span", { class: "twisty" });
  if (hasMembers) twisty = iconButton(isOpen ? "open" : "closed", label, flip, { class: "twisty" });
  const heading = html("div", { class: "row-heading" }, twisty, name(table, index));
  return place(heading, { top: index * CELL, "padding-left": depth * INDENT });
}

/** @param {Table} table @param {number} index */
export function columnHeading(table, index) {
  return place(html("div", { class: "column-heading" }, name(table, index)), {
    left: index * CELL,
  });
}

/** @param {Table} table @param {number} index */
function name(table, index) {
  const { id, label, container } = table.rows[index].node;
  const attributes = { class: container ? "name holds" : "name", title: id, tabindex: -1 };
  return button(label, () => selectNodes([id]), attributes);
}

/** The square that a row's own cell makes, with those of its members.
 * @param {Table} table @param {number} index */
export function diagonal(table, index) {
  const size = table.span(index) * CELL;
  const square = html("div", { class: size > CELL ? "block" : "own" });
  return place(square, { left: index * CELL, top: index * CELL, width: size, height: size });
}

/** @param {Table} table @param {number} row @param {number} column */
export function cell(table, row, column) {
  const edges = table.edgesAt(row, column);
  if (!edges) return null;
  const from = table.rows[row].node;
  const to = table.rows[column].node;
  const weight = weightOf(edges);
  const shade = `shade-${Math.min(Math.floor(Math.log(weight) / Math.log(5)), 2)}`;
  const words = `${from.label} uses ${to.label}: ${counted(edges.length, "edge")}`;
  const element = button(
    weight < 1000 ? String(weight) : `${Math.round(weight / 1000)}k`,
    () => selectArrow(from.id, to.id),
    {
      class: `cell ${shade} ${row > column ? "upward" : ""} ${arrowClasses(table.graph, edges)}`,
      title: words,
      "aria-label": words,
      tabindex: -1,
    },
  );
  return place(element, { left: column * CELL, top: row * CELL });
}
