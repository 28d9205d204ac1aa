// The column beside the picture: its tabs, and the panel of the chosen one.

/** @import { Child } from "../base/dom.js" */
/** @import { Graph } from "../model/graph.js" */
/** @import { View } from "../model/state.js" */
/** @import { Panel } from "./parts.js" */
import { choice } from "../base/controls.js";
import { byId, fill, html } from "../base/dom.js";
import { toneOf } from "../model/graph.js";
import { selectedEdges, selectedNodes } from "../model/selection.js";
import { state, update, watch } from "../model/state.js";
import { changesPanel } from "./changes.js";
import { edgePanel } from "./edges.js";
import { findingsPanel } from "./findings.js";
import { nodePanel, severalNodesPanel } from "./nodes.js";
import { summaryPanel } from "./summary.js";

export function startInspector() {
  watch(["graph", "tab"], drawTabs);
  watch(["scene", "selection", "focus", "tab", "mode", "unfolded", "listing", "since"], () => {
    const panel = state.graph && panelOf(state.graph);
    fill(byId("panel-top"), panel?.top ?? []);
    fill(byId("panel-rest"), panel?.rest ?? []);
  });
  watch(["selection", "tab"], () => {
    const current = byId("panel").querySelector(".finding[aria-current]");
    if (current) current.scrollIntoView({ block: "nearest" });
    else byId("panel").scrollTop = 0;
    // A screen reader cannot see the picture, so it is told what has been selected there.
    const selected = current?.querySelector(".message") ?? byId("panel").querySelector("h2");
    byId("announcer").textContent = selected?.textContent ?? "";
  });
}

/** @param {View["tab"]} name @param {Child[]} content */
function tab(name, ...content) {
  return choice(content, state.tab === name, () => update({ tab: name }));
}

function drawTabs() {
  const picture = state.graph?.picture;
  if (!picture) {
    fill(byId("tabs"));
    return;
  }
  const open = picture.findings.filter((finding) => !finding.recorded);
  const count = html("span", { class: `chip ${toneOf(open)}` }, String(open.length));
  fill(
    byId("tabs"),
    tab("details", "Details"),
    tab("findings", "Findings", open.length > 0 && count),
    (state.isLive || picture.since) &&
      tab("changes", "Changes", picture.since && html("span", { class: "dot added" })),
  );
}

/** @param {Graph} graph @returns {Panel} */
function panelOf(graph) {
  if (state.tab === "findings") return findingsPanel(graph);
  if (state.tab === "changes") return changesPanel(graph);
  const nodes = selectedNodes();
  const edges = selectedEdges();
  if (nodes.length === 1) return nodePanel(graph, nodes[0]);
  if (nodes.length > 1) return severalNodesPanel(nodes);
  if (state.selection.arrow && edges.length > 0)
    return edgePanel(graph, state.selection.arrow, edges);
  if (state.selection.arrow && state.mode === "matrix") {
    const { from, to } = state.selection.arrow;
    return { top: [html("h2", {}, `${graph.label(from)} does not use ${graph.label(to)}`)] };
  }
  return summaryPanel(graph);
}
