// What floats over the picture: the focus, the legend, the overview's caption and the zoom.

/** @import { Picture } from "../base/types.js" */
import { commandButton } from "../base/commands.js";
import { button, choice, iconButton } from "../base/controls.js";
import { byId, fill, html, svg } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { counted } from "../base/words.js";
import { camera } from "../canvas/camera.js";
import { focusOn } from "../canvas/navigation.js";
import { state, update, watch } from "../model/state.js";
import { moving } from "./moving-commands.js";
import { understanding } from "./understanding-commands.js";

let isLegendOpen = true;

export function startFloating() {
  watch(["focus", "graph"], drawFocus);
  watch(["picture"], drawLegend);
  watch(["graph", "edges"], drawCaption);
  drawZoom();
  camera.onRest.push(drawZoom);
}

function drawFocus() {
  const { focus, graph } = state;
  if (!focus || !graph?.nodes.has(focus.id)) {
    fill(byId("focus-bar"));
    return;
  }
  const name = html("b", {}, graph.label(focus.id));
  const close = iconButton("close", "End the focus", () => update({ focus: null }));
  if (focus.kind === "paths") {
    const words = html(
      "span",
      {},
      "Paths from ",
      name,
      " to ",
      html("b", {}, graph.label(focus.to)),
    );
    const reverse = button("Reverse", () => focusOn({ ...focus, id: focus.to, to: focus.id }));
    fill(byId("focus-bar"), words, reverse, close);
    return;
  }
  const words = focus.kind === "uses" ? ["What ", name, " uses"] : ["What uses ", name];
  const depths = html(
    "div",
    { class: "choices" },
    choice("Directly", !focus.deep, () => focusOn({ ...focus, deep: false })),
    choice("All the way", focus.deep, () => focusOn({ ...focus, deep: true })),
  );
  fill(byId("focus-bar"), html("span", {}, words), depths, close);
}

/** @param {Picture["legend"][number]} entry */
function legendRow({ label, shape, classes }) {
  let mark = svg("path", { class: "line", d: "M1 8h24" });
  if (shape === "box") mark = svg("rect", { x: 1, y: 1, width: 24, height: 14, rx: 3 });
  const sample = svg("g", { class: `${shape} ${classes}` }, mark);
  return html(
    "li",
    {},
    svg("svg", { class: "archline", viewBox: "0 0 26 16", "aria-hidden": "true" }, sample),
    label,
  );
}

function drawLegend() {
  const entries = state.picture?.legend ?? [];
  const toggle = () => {
    isLegendOpen = !isLegendOpen;
    drawLegend();
  };
  const heading = button(["Legend", icon(isLegendOpen ? "open" : "closed")], toggle, {
    class: "button quiet",
    "aria-expanded": String(isLegendOpen),
  });
  const list = isLegendOpen && html("ul", {}, entries.map(legendRow));
  fill(byId("legend"), entries.length > 0 ? [heading, list] : []);
}

function drawCaption() {
  const graph = state.graph;
  const overview = graph?.picture.overview;
  // Only a server can work out an overview that the picture does not come with.
  if (!graph || !overview?.dense || !(overview.on || state.isLive)) {
    fill(byId("caption"));
    return;
  }
  const showsAll = state.edges === "all";
  const total = counted(graph.edges.length, "edge");
  let words = `Overview: ${overview.hidden.toLocaleString("en")} of ${total} hidden`;
  if (overview.hidden === 0) words = "Overview";
  if (showsAll || !overview.on) words = `All ${total}`;
  fill(
    byId("caption"),
    html("span", { title: overview.caption }, words),
    commandButton(understanding.edges, showsAll ? "Show the overview" : "Show all edges"),
  );
}

function drawZoom() {
  fill(
    byId("zoom"),
    commandButton(moving.zoomOut),
    commandButton(moving.fullSize, `${Math.ceil(camera.zoom * 100 - 0.01)}%`, "button quiet"),
    commandButton(moving.zoomIn),
    commandButton(moving.fit),
  );
}
