// What a focus has found, as a list.

/** @import { Edge } from "../base/types.js" */
/** @import { Graph } from "../model/graph.js" */
/** @import { Focus } from "../model/state.js" */
import { button } from "../base/controls.js";
import { html } from "../base/dom.js";
import { counted } from "../base/words.js";
import { goToEdge } from "../canvas/navigation.js";
import { MOST_PATHS, paths, reach } from "../model/reach.js";
import { listSection, nodeRow, note } from "./parts.js";

/** @param {Graph} graph @param {Focus} focus */
export function focusSection(graph, focus) {
  const name = graph.label(focus.id);
  if (focus.kind === "paths") {
    const found = paths(graph, focus.id, focus.to);
    const heading = found.length === MOST_PATHS ? "Shortest paths" : "Paths";
    const section = listSection(heading, found, (path) => pathRow(graph, path));
    return section ?? note(`No path leads from ${name} to ${graph.label(focus.to)}.`);
  }
  const reached = reach(graph, focus.id, focus.kind).filter(
    (each) => focus.deep || each.steps === 1,
  );
  const section = listSection("In focus", reached, ({ id, steps }) => {
    const node = graph.nodes.get(id);
    const distance = steps === 1 ? "directly" : counted(steps, "step");
    return node && nodeRow(node, html("span", { class: "aside" }, distance));
  });
  return section ?? note(focus.kind === "uses" ? `${name} uses nothing.` : `Nothing uses ${name}.`);
}

/** @param {Graph} graph @param {Edge[]} path */
function pathRow(graph, path) {
  const steps = path.map((edge) =>
    button(`→ ${graph.label(edge.to)}`, () => goToEdge(edge), { class: "button link" }),
  );
  return html("div", { class: "path-row" }, graph.label(path[0].from), steps);
}
