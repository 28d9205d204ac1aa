// What this branch has changed in the diagram.

/** @import { Graph } from "../model/graph.js" */
/** @import { Panel } from "./parts.js" */
import { extensions } from "../model/extensions.js";
import { chip, edgeRow, listSection, nodeRow, note } from "./parts.js";

/** @param {Graph} graph @returns {Panel} */
export function changesPanel(graph) {
  const since = graph.picture.since;
  const controls = extensions.compareControls?.() ?? [];
  if (!since) {
    const words = "See what this branch adds to the diagram, removes from it and changes in it.";
    return { top: [note(words), ...controls] };
  }
  const nodes = graph.picture.nodes.filter((node) => node.change);
  const edges = graph.edges.filter((edge) => edge.change);
  const isSame = nodes.length + edges.length === 0;
  return {
    top: [
      note(isSame ? `No node or edge has changed since ${since}.` : `Changes since ${since}.`),
      ...controls,
      listSection("Nodes", nodes, (node) =>
        nodeRow(node, node.change && chip(node.change, node.change)),
      ),
      listSection("Edges", edges, (edge) => edgeRow(graph, edge)),
    ],
  };
}
