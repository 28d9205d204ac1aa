// The view as the hash of a URL, and back again.

/** @import { Focus, Selection, View } from "./state.js" */
import { firstView } from "./state.js";

/** The parts of a view that each earn a step in the browser's history. @param {View} view */
export function stepParameters(view) {
  const parameters = new URLSearchParams();
  if (view.name) parameters.set("diagram", view.name);
  if (view.mode === "matrix") parameters.set("view", "matrix");
  if (view.edges !== "auto") parameters.set("edges", view.edges);
  if (view.since) parameters.set("since", view.since);
  for (const id of view.closed) parameters.append("closed", id);
  for (const id of view.flipped) parameters.append("flipped", id);
  const focus = view.focus;
  if (focus) parameters.set(focus.kind, focus.id);
  if (focus?.kind === "paths") parameters.set("until", focus.to);
  else if (focus?.deep) parameters.set("deep", "1");
  return parameters;
}

/** @param {View} view @param {number[]} [viewpoint] The centre's x and y, and the zoom. */
export function hashOf(view, viewpoint) {
  const parameters = stepParameters(view);
  const { nodes, arrow, finding } = view.selection;
  for (const id of nodes) parameters.append("node", id);
  if (arrow) {
    parameters.set("from", arrow.from);
    parameters.set("to", arrow.to);
    if (arrow.nth !== undefined) parameters.set("nth", String(arrow.nth));
  }
  if (finding) parameters.set("finding", finding);
  if (view.tab !== "details") parameters.set("tab", view.tab);
  if (viewpoint) parameters.set("at", viewpoint.join(","));
  return `#${parameters.toString().replaceAll("%2F", "/").replaceAll("%2C", ",")}`;
}

/** The link to a diagram, with some of its nodes selected.
 * @param {string} name @param {string[]} nodes */
export function linkTo(name, nodes = []) {
  return hashOf({ ...firstView(name), selection: { nodes } });
}

/** What a hash holds. Whatever makes no sense in it is left out. @param {string} hash */
export function readHash(hash) {
  const parameters = new URLSearchParams(hash.slice(1));
  const view = firstView(parameters.get("diagram") ?? "");
  const edges = parameters.get("edges");
  const tab = parameters.get("tab");
  if (parameters.get("view") === "matrix") view.mode = "matrix";
  if (edges === "all" || edges === "overview") view.edges = edges;
  if (tab === "findings" || tab === "changes") view.tab = tab;
  view.since = parameters.get("since") || null;
  view.closed = parameters.getAll("closed");
  view.flipped = parameters.getAll("flipped");
  view.focus = readFocus(parameters);
  view.selection = readSelection(parameters);
  const numbers = (parameters.get("at") ?? "").split(",").map(Number);
  const isViewpoint = numbers.length === 3 && numbers.every(Number.isFinite) && numbers[2] > 0;
  return { view, viewpoint: isViewpoint ? numbers : null };
}

/** @param {URLSearchParams} parameters @returns {Focus | null} */
function readFocus(parameters) {
  for (const kind of /** @type {const} */ (["uses", "usedBy"])) {
    const id = parameters.get(kind);
    if (id !== null) return { kind, id, deep: parameters.has("deep") };
  }
  const id = parameters.get("paths");
  const to = parameters.get("until");
  return id === null || to === null ? null : { kind: "paths", id, to };
}

/** @param {URLSearchParams} parameters @returns {Selection} */
function readSelection(parameters) {
  const from = parameters.get("from");
  const to = parameters.get("to");
  if (from !== null && to !== null) {
    const nth = parameters.has("nth") ? Number(parameters.get("nth")) : undefined;
    return { nodes: [], arrow: { from, to, nth } };
  }
  return { nodes: parameters.getAll("node"), finding: parameters.get("finding") ?? undefined };
}
