// The dependency matrix: scrolling, keys, and drawing only what is in view.

import { byId, fill, html, place } from "../base/dom.js";
import { DIRECTIONS } from "../canvas/navigation.js";
import { selectArrow, selectNodes } from "../model/selection.js";
import { state, watch } from "../model/state.js";
import { CELL, cell, columnHeading, diagonal, rowHeading } from "./cells.js";
import { Table } from "./table.js";

// The room that the headings take, as in matrix.css.
const HEADING_WIDTH = 220;
const HEADING_HEIGHT = 150;

/** @type {Table | null} */
let table = null;

export function startMatrix() {
  const matrix = byId("matrix");
  matrix.tabIndex = 0;
  watch(["graph", "flipped", "mode"], () => {
    const graph = state.mode === "matrix" ? state.graph : null;
    table = graph && new Table(graph, state.flipped);
    matrix.hidden = !table;
    document.body.dataset.mode = state.mode;
    draw();
  });
  watch(["selection", "mode"], () => {
    scrollToCursor();
    draw();
  });
  matrix.addEventListener("scroll", draw);
  new ResizeObserver(draw).observe(matrix);
  document.addEventListener("keydown", moveCursor);
}

/** The selected row and column. A node is its own cell. @returns {[number, number] | null} */
function cursor() {
  const { arrow, nodes } = state.selection;
  const row = table?.indexes.get(arrow?.from ?? nodes[0]);
  const column = table?.indexes.get(arrow?.to ?? nodes[0]);
  return row === undefined || column === undefined ? null : [row, column];
}

/** @param {KeyboardEvent} event */
function moveCursor(event) {
  const direction = DIRECTIONS[event.key];
  const isElsewhere = event.target instanceof Element && event.target.closest("input, dialog");
  if (!table?.rows.length || !direction || isElsewhere || event.altKey) return;
  event.preventDefault();
  const at = cursor();
  const from = table.rows[at ? at[0] + direction[1] : 0]?.node.id;
  const to = table.rows[at ? at[1] + direction[0] : 0]?.node.id;
  if (from === undefined || to === undefined) return;
  if (from === to) selectNodes([from]);
  else selectArrow(from, to);
}

function scrollToCursor() {
  const at = cursor();
  if (!at) return;
  const matrix = byId("matrix");
  /** @param {number} scrolled @param {number} index @param {number} room */
  const nearest = (scrolled, index, room) =>
    Math.max(Math.min(scrolled, index * CELL), (index + 2) * CELL - room);
  matrix.scrollTop = nearest(matrix.scrollTop, at[0], matrix.clientHeight - HEADING_HEIGHT);
  matrix.scrollLeft = nearest(matrix.scrollLeft, at[1], matrix.clientWidth - HEADING_WIDTH);
}

/** The rows or columns in view. @param {number} scrolled @param {number} room @param {number} count */
function inView(scrolled, room, count) {
  const first = Math.floor(scrolled / CELL);
  const end = Math.min(Math.ceil((scrolled + room) / CELL), count);
  return Array.from({ length: Math.max(end - first, 0) }, (_, offset) => first + offset);
}

function draw() {
  const matrix = byId("matrix");
  const shown = table;
  if (!shown) {
    fill(matrix);
    return;
  }
  const size = shown.rows.length * CELL;
  const rows = inView(matrix.scrollTop, matrix.clientHeight, shown.rows.length);
  const columns = inView(matrix.scrollLeft, matrix.clientWidth, shown.rows.length);
  const firstId = shown.rows[rows[0]]?.node.id ?? "";
  const begunAbove = shown.graph.ancestors(firstId).flatMap((id) => shown.indexes.get(id) ?? []);
  const squares = [...begunAbove, ...rows].map((index) => diagonal(shown, index));
  const cells = rows.flatMap((row) => columns.flatMap((column) => cell(shown, row, column) ?? []));
  const body = html(
    "div",
    { class: "cells" },
    html("div", {}, squares),
    crosshair(),
    html("div", {}, cells),
  );
  fill(
    matrix,
    corner(shown),
    html(
      "div",
      { class: "column-headings" },
      columns.map((index) => columnHeading(shown, index)),
    ),
    html(
      "div",
      { class: "row-headings" },
      rows.map((index) => rowHeading(shown, index)),
    ),
    place(body, { width: size, height: size }),
  );
}

function crosshair() {
  const at = cursor();
  if (!at) return html("div");
  const top = at[0] * CELL;
  const left = at[1] * CELL;
  return html(
    "div",
    {},
    place(html("div", { class: "across" }), { top }),
    place(html("div", { class: "down" }), { left }),
    place(html("div", { class: "cursor" }), { top, left }),
  );
}

/** @param {Table} shown */
function corner(shown) {
  const unit = shown.graph.picture.heldToCode ? "imports" : "edges";
  return html(
    "div",
    { class: "corner" },
    html("b", {}, "A row uses a column"),
    html("p", {}, `Numbers count ${unit}.`),
    html(
      "p",
      {},
      html("span", { class: "sample" }),
      "Below the diagonal: against the flow, as in a cycle.",
    ),
  );
}
