// The list of the repository's diagrams.

/** @import { ListedDiagram } from "../base/types.js" */
import { commandButton } from "../base/commands.js";
import { byId, fill, html, place } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { linkTo } from "../model/address.js";
import { state, watch } from "../model/state.js";
import { diagramTitle } from "../panels/parts.js";
import { newDiagram } from "./starting.js";

const INDENT = 14;

export function startDiagramList() {
  watch(["listing", "name"], () => {
    const listing = state.listing;
    if (!listing) return;
    const branch =
      listing.branch && html("span", { class: "aside" }, icon("branch"), listing.branch);
    fill(
      byId("diagrams"),
      html(
        "header",
        {},
        html("h2", {}, html("span", {}, listing.repository), branch),
        commandButton(newDiagram),
      ),
      html("ul", {}, rows(listing.diagrams)),
    );
  });
}

/** Each diagram, followed by those that refine it. @param {ListedDiagram[]} diagrams */
function rows(diagrams) {
  /** @type {Map<string, HTMLElement>} */
  const made = new Map();
  /** @param {ListedDiagram} diagram @param {number} depth */
  const visit = (diagram, depth) => {
    if (made.has(diagram.name)) return;
    made.set(
      diagram.name,
      place(html("li", {}, link(diagram)), { "padding-left": depth * INDENT }),
    );
    for (const each of diagrams) {
      if (each.parent === diagram.name) visit(each, depth + 1);
    }
  };
  // The second round takes up any whose parent is missing.
  for (const diagram of [...diagrams.filter((each) => !each.parent), ...diagrams])
    visit(diagram, 0);
  return [...made.values()];
}

/** @param {ListedDiagram} diagram */
function link({ name, editable, error }) {
  const attributes = {
    href: linkTo(name),
    title: error ?? name,
    "aria-current": name === state.name && "page",
  };
  return html(
    "a",
    attributes,
    html("span", { class: "name" }, diagramTitle(name)),
    error && html("span", { class: "chip error" }, "broken"),
    !error && !editable && html("span", { class: "chip" }, "read-only"),
    diagramTitle(name) !== name && html("span", { class: "place" }, name),
  );
}
