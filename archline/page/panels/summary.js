// The diagram as a whole, for when nothing is selected.

/** @import { Graph } from "../model/graph.js" */
/** @import { Panel } from "./parts.js" */
import { html } from "../base/dom.js";
import { counted } from "../base/words.js";
import { extensions } from "../model/extensions.js";
import { state } from "../model/state.js";
import { findingSection, notChecked } from "./findings.js";
import { focusSection } from "./focus.js";
import { levelLink } from "./nodes.js";
import { diagramTitle, listSection, nodeRow, note } from "./parts.js";

const MOST_USED = 6;
// In a smaller diagram, the picture says it at a glance.
const LEAST_NODES_TO_RANK = 12;

/** @param {number} count @param {string} noun */
function figure(count, noun) {
  const [number, word] = counted(count, noun).split(" ");
  return html("div", {}, html("b", {}, number), ` ${word}`);
}

/** @param {Graph} graph */
function mostUsed(graph) {
  if (graph.nodes.size < LEAST_NODES_TO_RANK) return null;
  const ranked = graph.picture.nodes
    .map((node) => ({ node, users: graph.edgesOf(node.id, "usedBy").length }))
    .filter((each) => each.users > 1)
    .sort((one, other) => other.users - one.users);
  return listSection("Most used", ranked.slice(0, MOST_USED), ({ node, users }) =>
    nodeRow(node, html("span", { class: "aside" }, `by ${users}`)),
  );
}

/** @param {Graph} graph @returns {Panel} */
export function summaryPanel(graph) {
  const {
    name,
    title,
    nodes,
    findings,
    levels,
    heldToCode,
    overview,
    checked,
    checkFailure,
    notices = [],
  } = graph.picture;
  const present = graph.edges.filter((edge) => edge.change !== "removed");
  const imports = present.reduce((sum, edge) => sum + edge.importCount, 0);
  const focus = state.focus;
  return {
    top: [
      html(
        "header",
        {},
        html("h2", {}, title || diagramTitle(name)),
        html("p", { class: "place" }, name),
      ),
      html(
        "div",
        { class: "figures" },
        figure(nodes.filter((node) => node.change !== "removed").length, "node"),
        figure(present.filter((edge) => edge.drawn).length, "edge"),
        heldToCode &&
          !checkFailure &&
          (imports > 0 || checked !== false) &&
          figure(imports, "import"),
      ),
      overview.on && state.edges !== "all" && note(overview.caption),
      checkFailure && notChecked(checkFailure),
      ...notices.map(note),
      ...(extensions.summary?.() ?? []),
      focus && graph.nodes.has(focus.id) && focusSection(graph, focus),
      findingSection(
        graph,
        "Findings",
        findings.filter((finding) => !finding.recorded),
      ),
      listSection("Refines", levels.parent ? [levels.parent] : [], levelLink),
      listSection("Refined in", levels.children, (child) => levelLink(child.name)),
      mostUsed(graph),
      nodes.length > 0 &&
        note("Select a box to see what it uses, or an arrow to see what is behind it."),
    ],
  };
}
