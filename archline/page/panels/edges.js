// The details of the selected arrow: its edges, and the imports behind them.

/** @import { Edge, Ends } from "../base/types.js" */
/** @import { Graph } from "../model/graph.js" */
/** @import { Panel } from "./parts.js" */
import { button } from "../base/controls.js";
import { html } from "../base/dom.js";
import { counted, placeName } from "../base/words.js";
import { goToNode } from "../canvas/navigation.js";
import { extensions } from "../model/extensions.js";
import { findingSection } from "./findings.js";
import { chip, edgeRow, fieldTable, listSection, note } from "./parts.js";

/** @param {Edge["imports"][number]} found */
function importRow({ file, line, target }) {
  const place = html("span", { class: "place" }, placeName(file, line));
  return html("div", { class: "import" }, place, html("span", { class: "aside" }, `→ ${target}`));
}

/** @param {Graph} graph @param {Ends} ends @param {Edge[]} edges @returns {Panel} */
export function edgePanel(graph, ends, edges) {
  const only = edges.length === 1 ? edges[0] : null;
  const { from, to } = only ?? ends;
  const end = (/** @type {string} */ id) =>
    button(graph.label(id), () => goToNode(id), { class: "end" });
  const imports = edges.flatMap((edge) => edge.imports);
  const importCount = edges.reduce((sum, edge) => sum + edge.importCount, 0);
  const findings = graph.findingsOn(edges);
  const drawable = findings.flatMap((finding) => finding.draw ?? []);
  const where = only?.drawn ? placeName(graph.picture.path, only.line) : "";
  return {
    top: [
      html(
        "header",
        {},
        html("h2", {}, end(from), only?.directed === false ? " — " : " → ", end(to)),
        only?.change && chip(only.change, only.change),
        only && !only.drawn && chip("not drawn", "warning"),
        html("p", { class: "place" }, only ? where : counted(edges.length, "edge")),
      ),
      html(
        "div",
        { class: "actions" },
        drawable.length > 1 && extensions.drawButton?.(drawable),
        extensions.selectionActions?.() ?? [],
      ),
      only && fieldTable(only),
    ],
    rest: [
      findingSection(graph, "Findings", findings),
      !only && listSection("Edges", edges, (edge) => edgeRow(graph, edge)),
      listSection("Imports", imports, importRow, 30),
      importCount > imports.length &&
        note(`These are the first of ${counted(importCount, "import")}.`),
      importCount === 0 && graph.picture.heldToCode && note("No import stands behind this."),
    ],
  };
}
