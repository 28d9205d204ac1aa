// Following edges: what a node reaches, and the paths between two.

/** @import { Edge } from "../base/types.js" */
/** @import { Graph } from "./graph.js" */
/** @import { Focus } from "./state.js" */

export const MOST_PATHS = 12;
// A tangle has more paths than could ever be tried.
const MOST_TRIES = 20000;

/** @param {Edge} edge */
function isDependency(edge) {
  return edge.change !== "removed";
}

/**
 * Each node that `id` reaches, nearest first, with the last edge of a shortest way there.
 * @param {Graph} graph @param {string} id @param {"uses" | "usedBy"} way
 */
export function reach(graph, id, way) {
  const steps = new Map([...graph.within(id)].map((each) => [each, 0]));
  /** @type {{id: string, steps: number, edge: Edge}[]} */
  const reached = [];
  for (const [near, distance] of steps) {
    for (const edge of graph.edgesOf(near, way).filter(isDependency)) {
      const far = way === "uses" ? edge.to : edge.from;
      if (steps.has(far)) continue;
      steps.set(far, distance + 1);
      reached.push({ id: far, steps: distance + 1, edge });
    }
  }
  return reached;
}

/**
 * The shortest paths from one node to another that visit no node twice.
 * @param {Graph} graph @param {string} from @param {string} to
 * @returns {Edge[][]}
 */
export function paths(graph, from, to) {
  const stepsLeft = new Map(reach(graph, to, "usedBy").map((each) => [each.id, each.steps]));
  for (const id of graph.within(to)) stepsLeft.set(id, 0);
  const sources = graph.within(from);
  /** Begun paths, by the length that each would have at best. @type {Edge[][][]} */
  const begun = [];

  /** @param {Edge[]} path @param {Edge[]} edges */
  const extend = (path, edges) => {
    for (const edge of edges.filter(isDependency)) {
      const left = stepsLeft.get(edge.to);
      const turnsBack = sources.has(edge.to) || path.some((step) => step.to === edge.to);
      if (left === undefined || turnsBack) continue;
      const length = path.length + 1 + left;
      begun[length] ??= [];
      begun[length].push([...path, edge]);
    }
  };

  extend([], graph.crossing(from, "uses"));
  const found = [];
  for (let tries = 0; tries < MOST_TRIES && found.length < MOST_PATHS; tries++) {
    const path = begun.find((each) => each?.length > 0)?.pop();
    if (!path) break;
    const end = path[path.length - 1].to;
    if (stepsLeft.get(end) === 0) found.push(path);
    else extend(path, graph.edgesOf(end, "uses"));
  }
  return found;
}

/** The edges that a focus shows. @param {Graph} graph @param {Focus} focus */
export function focusEdges(graph, focus) {
  if (focus.kind === "paths") return [...new Set(paths(graph, focus.id, focus.to).flat())];
  if (!focus.deep) return graph.crossing(focus.id, focus.kind).filter(isDependency);
  // One edge for each node: all the edges among them would be the hairball again.
  return reach(graph, focus.id, focus.kind).map((each) => each.edge);
}
