// The pieces that panels are made of.

/** @import { Child } from "../base/dom.js" */
/** @import { Edge, Fields, GraphNode } from "../base/types.js" */
/** @import { Graph } from "../model/graph.js" */
import { button } from "../base/controls.js";
import { html, svg } from "../base/dom.js";
import { counted, valueText } from "../base/words.js";
import { goToEdge, goToNode } from "../canvas/navigation.js";
import { toneOf } from "../model/graph.js";
import { state, update } from "../model/state.js";

const FIRST_ROWS = 12;
const MORE_ROWS = 100;

/** What a panel puts above the form for the selection's fields, and below it.
 * @typedef {{top: Child[], rest?: Child[]}} Panel */

/** A diagram's title, or else its file's name. @param {string} name */
export function diagramTitle(name) {
  const listed = state.listing?.diagrams.find((diagram) => diagram.name === name);
  return listed?.title || name.slice(name.lastIndexOf("/") + 1).replace(/\.graph\.json$/, "");
}

/** A small box in the colours of a node's kind. @param {GraphNode} node */
export function swatch(node) {
  const box = svg("rect", { x: 1, y: 1, width: 10, height: 10, rx: 2.5 });
  const attributes = { class: "archline swatch", viewBox: "0 0 12 12", "aria-hidden": "true" };
  return svg("svg", attributes, svg("g", { class: `box ${node.style}` }, box));
}

/** @param {string} words @param {string} tone */
export function chip(words, tone = "") {
  return html("span", { class: `chip ${tone}` }, words);
}

/** @param {string} words */
export function note(words) {
  return html("p", { class: "note" }, words);
}

/**
 * A list under a heading, or nothing if it is empty. Rows are made only as they are asked for.
 * @template Item
 * @param {string} heading
 * @param {Item[]} items
 * @param {(item: Item) => Child | Child[]} row
 */
export function listSection(heading, items, row, firstRows = FIRST_ROWS) {
  if (items.length === 0) return null;
  const shown = Math.max(state.unfolded[heading] ?? 0, firstRows);
  const left = items.length - shown;
  const unfold = () => update({ unfolded: { ...state.unfolded, [heading]: shown + MORE_ROWS } });
  return html(
    "section",
    { "aria-label": heading },
    html(
      "h3",
      {},
      `${heading} `,
      html("span", { class: "aside" }, items.length.toLocaleString("en")),
    ),
    html(
      "ul",
      { class: "rows" },
      items.slice(0, shown).map((item) => html("li", {}, row(item))),
    ),
    left > 0 && button(`Show ${Math.min(left, MORE_ROWS)} more`, unfold, { class: "button link" }),
  );
}

/** @param {GraphNode} node @param {Child} aside */
export function nodeRow(node, aside = null) {
  const content = [
    swatch(node),
    html("span", { class: "name" }, state.graph?.label(node.id)),
    aside,
  ];
  return button(content, () => goToNode(node.id), { class: "row", title: node.id });
}

/** @param {Graph} graph @param {Edge} edge @param {string} name */
export function edgeRow(graph, edge, name = endsText(graph, edge)) {
  const tone = toneOf(graph.findingsOn([edge]));
  const imports = edge.importCount > 0 && counted(edge.importCount, "import");
  const content = [
    html("span", { class: "name" }, name),
    tone && html("span", { class: `dot ${tone}` }),
    !edge.drawn && chip("not drawn", "warning"),
    edge.change && chip(edge.change, edge.change),
    html("span", { class: "aside" }, imports || edge.label),
  ];
  return button(content, () => goToEdge(edge), { class: "row", title: endsText(graph, edge) });
}

/** @param {Graph} graph @param {{from: string, to: string}} ends */
function endsText(graph, { from, to }) {
  return `${graph.label(from)} → ${graph.label(to)}`;
}

/** A record's fields, where no form shows them. @param {{record: Fields | null, change: unknown}} subject */
export function fieldTable({ record, change }) {
  const hasForm = state.isLive && state.picture?.editable && change !== "removed";
  const fields = Object.entries(record ?? {}).filter(
    ([key]) => !["x", "y", "from", "to"].includes(key),
  );
  if (hasForm || fields.length === 0) return null;
  const rows = fields.flatMap(([key, value]) => {
    const text = Array.isArray(value) ? value.map(valueText).join("\n") : valueText(value);
    return [html("dt", {}, key), html("dd", {}, text)];
  });
  return html("dl", { class: "field-table" }, rows);
}
