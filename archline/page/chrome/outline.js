// The nodes as a tree beside the picture. Only the rows in view exist.

/** @import { GraphNode } from "../base/types.js" */
import { commandButton } from "../base/commands.js";
import { button, iconButton } from "../base/controls.js";
import { byId, fill, html, place } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { goToNode, toggleClosed } from "../canvas/navigation.js";
import { toneOf } from "../model/graph.js";
import { toggleSelected } from "../model/selection.js";
import { state, watch } from "../model/state.js";
import { swatch } from "../panels/parts.js";
import { understanding } from "./understanding-commands.js";

const ROW_HEIGHT = 28;
const INDENT = 14;

/** @type {{node: GraphNode, depth: number}[]} */
let rows = [];

export function startOutline() {
  const outline = byId("outline");
  watch(["scene"], () => {
    const scene = state.scene;
    rows = scene?.graph.rows((id) => !scene.closed.has(id)) ?? [];
    const count = html("span", { class: "aside" }, scene?.graph.nodes.size.toLocaleString("en"));
    const icon = state.closed.length > 0 ? "unfold" : "fold";
    const heading = [
      html("h2", {}, "Nodes ", count),
      commandButton({ ...understanding.toggleAll, icon }),
    ];
    fill(byId("outline-heading"), scene ? heading : []);
    draw();
  });
  watch(["selection"], () => {
    const top = rows.findIndex((row) => row.node.id === state.selection.nodes.at(-1)) * ROW_HEIGHT;
    const room = outline.clientHeight - ROW_HEIGHT;
    const isOutOfView = top < outline.scrollTop || top > outline.scrollTop + room;
    if (top >= 0 && isOutOfView) outline.scrollTop = top - room / 2;
    draw();
  });
  outline.addEventListener("scroll", draw);
  new ResizeObserver(draw).observe(outline);
}

function draw() {
  const outline = byId("outline");
  const first = Math.floor(outline.scrollTop / ROW_HEIGHT);
  const inView = rows.slice(first, first + Math.ceil(window.innerHeight / ROW_HEIGHT));
  const elements = inView.map(({ node, depth }, index) =>
    place(row(node), { top: (first + index) * ROW_HEIGHT, "padding-left": depth * INDENT }),
  );
  fill(outline, place(html("div", {}, elements), { height: rows.length * ROW_HEIGHT }));
}

/** @param {GraphNode} node */
function row(node) {
  const { id, label } = node;
  const isClosed = state.closed.includes(id);
  const hasMembers = Boolean(state.graph?.members(id).length);
  const tone = toneOf(state.graph?.findingsOn([id]) ?? []);
  const name = button(
    [
      html("span", { class: "name" }, label),
      node.pinned && icon("pin"),
      tone && html("span", { class: `dot ${tone}` }),
    ],
    (event) =>
      event.shiftKey || event.ctrlKey || event.metaKey ? toggleSelected(id) : goToNode(id),
    { class: "row-name", title: id },
  );
  const toggle = iconButton(
    isClosed ? "closed" : "open",
    `${isClosed ? "Open" : "Close"} ${label}`,
    () => toggleClosed(id),
    { class: "twisty" },
  );
  const isSelected = state.selection.nodes.includes(id);
  const lead = hasMembers ? toggle : html("span", { class: "twisty" }, swatch(node));
  return html("div", { class: "outline-row", "aria-current": isSelected && "true" }, lead, name);
}
