// What the middle of the page says when there is nothing to draw.

import { byId, fill, html } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { extensions } from "../model/extensions.js";
import { state, watch } from "../model/state.js";

/** A heading and a sentence, or null if there is a picture. */
function message() {
  const { graph, listing, trouble, name } = state;
  if (graph?.nodes.size) return null;
  if (graph)
    return [
      "This diagram is empty",
      "A node stands for a part of the system, and an edge for one part using another.",
    ];
  if (trouble)
    return ["There is no picture to show", "It appears here as soon as the file can be read."];
  if (state.isOffline) return ["Waiting for the server", "The picture appears when it answers."];
  if (name || !listing || listing.diagrams.length > 0) return ["Drawing…"];
  return [
    "This repository has no diagram yet",
    "A diagram is one file in the repository. You edit it here, an agent edits its lines, and archline holds the code to it.",
  ];
}

export function startEmpty() {
  watch(["graph", "listing", "trouble", "name", "isOffline"], () => {
    const [heading, sentence] = message() ?? [];
    document.body.classList.toggle("is-empty", Boolean(heading));
    document.body.classList.toggle(
      "has-no-diagram",
      !state.name && state.listing?.diagrams.length === 0,
    );
    if (!sentence) {
      fill(byId("empty"), heading && html("p", { class: "waiting" }, heading));
      return;
    }
    const actions = html("div", { class: "actions" }, extensions.emptyActions?.() ?? []);
    fill(byId("empty"), icon("diagram"), html("h2", {}, heading), html("p", {}, sentence), actions);
  });
}
