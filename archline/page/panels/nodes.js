// The details of the selected nodes.

/** @import { Edge, GraphNode } from "../base/types.js" */
/** @import { Graph } from "../model/graph.js" */
/** @import { Panel } from "./parts.js" */
import { commandButton } from "../base/commands.js";
import { html } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { counted, placeName } from "../base/words.js";
import { understanding } from "../chrome/understanding-commands.js";
import { linkTo } from "../model/address.js";
import { extensions } from "../model/extensions.js";
import { state } from "../model/state.js";
import { findingSection } from "./findings.js";
import { focusSection } from "./focus.js";
import { chip, diagramTitle, edgeRow, fieldTable, listSection, nodeRow } from "./parts.js";

/** A link to another diagram. @param {string} name @param {string[]} nodes To select there. */
export function levelLink(name, nodes = []) {
  const title = html("span", { class: "name" }, diagramTitle(name));
  if (!state.isLive) return html("span", { class: "row" }, title);
  return html("a", { class: "row", href: linkTo(name, nodes) }, icon("diagram"), title);
}

/** @param {Graph} graph @param {GraphNode} node @param {"uses" | "usedBy"} way */
function edgeSection(graph, node, way) {
  const edges = graph
    .crossing(node.id, way)
    .sort((one, other) => other.importCount - one.importCount);
  const row = (/** @type {Edge} */ edge) => {
    const [near, far] = way === "uses" ? [edge.from, edge.to] : [edge.to, edge.from];
    return edgeRow(graph, edge, near === node.id ? graph.label(far) : undefined);
  };
  const section = listSection(way === "uses" ? "Uses" : "Used by", edges, row);
  section?.classList.add(way);
  return section;
}

/** @param {Graph} graph @param {GraphNode} node @returns {Panel} */
export function nodePanel(graph, node) {
  const { path, levels } = graph.picture;
  const members = graph.members(node.id);
  const edges = [...graph.edgesOf(node.id, "uses"), ...graph.edgesOf(node.id, "usedBy")];
  const refinements = levels.children.filter((child) => child.nodes.includes(node.id));
  const toggleWords = state.closed.includes(node.id) ? "Open" : "Close";
  return {
    top: [
      html(
        "header",
        {},
        html("h2", {}, node.label),
        node.change && chip(node.change, node.change),
        !node.declared && chip("not declared", "error"),
        members.length > 0 && commandButton(understanding.toggle, toggleWords, "button link"),
        html("p", { class: "place" }, placeName(path, node.line)),
      ),
      html(
        "div",
        { class: "actions" },
        commandButton(understanding.uses, "Uses"),
        commandButton(understanding.usedBy, "Used by"),
        commandButton(understanding.paths, "Paths"),
        extensions.selectionActions?.() ?? [],
      ),
      state.focus?.id === node.id && focusSection(graph, state.focus),
      fieldTable(node),
    ],
    rest: [
      findingSection(graph, "Findings", graph.findingsOn([node.id, ...edges])),
      listSection("Refined in", refinements, (child) => levelLink(child.name, [node.id])),
      listSection("Members", members, nodeRow),
      edgeSection(graph, node, "uses"),
      edgeSection(graph, node, "usedBy"),
    ],
  };
}

/** @param {GraphNode[]} nodes @returns {Panel} */
export function severalNodesPanel(nodes) {
  const paths = nodes.length === 2 && commandButton(understanding.paths, "Paths");
  return {
    top: [
      html("header", {}, html("h2", {}, counted(nodes.length, "node"))),
      html("div", { class: "actions" }, paths, extensions.selectionActions?.() ?? []),
      listSection("Selected", nodes, nodeRow),
    ],
  };
}
