// All that the page shows. A part calls `update` to change it, and `watch` to redraw itself.

/** @import { Edit, Listing, Picture } from "../base/types.js" */
/** @import { Scene } from "../canvas/scene.js" */
/** @import { Graph } from "./graph.js" */

/**
 * Some nodes, or one arrow, or one finding. `nth` picks one of an arrow's parallel edges.
 * @typedef {{nodes: string[], arrow?: {from: string, to: string, nth?: number}, finding?: string}} Selection
 * @typedef {{kind: "uses" | "usedBy", id: string, deep: boolean} | {kind: "paths", id: string, to: string}} Focus
 */

/**
 * The part of the state that a link holds.
 * @typedef {object} View
 * @property {string} name The diagram.
 * @property {"picture" | "matrix"} mode
 * @property {string[]} closed
 * @property {string[]} flipped The containers that the matrix shows otherwise than at first.
 * @property {"auto" | "all" | "overview"} edges
 * @property {string | null} since
 * @property {Focus | null} focus
 * @property {Selection} selection
 * @property {"details" | "findings" | "changes"} tab
 */

/**
 * @typedef {object} Loaded
 * @property {boolean} isLive Whether there is a server.
 * @property {Listing | null} listing
 * @property {Picture | null} picture As the server last sent it.
 * @property {Edit[]} pending The user's edits that `picture` does not have yet.
 * @property {Graph | null} graph The picture with those edits.
 * @property {Scene | null} scene What is drawn of the graph.
 * @property {{kind: "broken" | "gone" | "failed", words: string} | null} trouble With the diagram.
 * @property {boolean} isOffline
 * @property {boolean} isMisdirected It counts as offline because another repository is served.
 * @property {boolean} isTyping Whether a field holds text that has not been entered.
 * @property {number} queueTurn Goes up whenever the queue of edits changes.
 * @property {Record<string, number>} unfolded How many rows of each long list are shown.
 * @property {"light" | "dark"} theme
 */

/** @typedef {View & Loaded} State */

/** @param {string} name @returns {View} */
export function firstView(name) {
  return {
    name,
    mode: "picture",
    closed: [],
    flipped: [],
    edges: "auto",
    since: null,
    focus: null,
    selection: { nodes: [] },
    tab: "details",
  };
}

/** @type {Readonly<State>} */
export const state = {
  ...firstView(""),
  isLive: false,
  listing: null,
  picture: null,
  pending: [],
  graph: null,
  scene: null,
  trouble: null,
  isOffline: false,
  isMisdirected: false,
  isTyping: false,
  queueTurn: 0,
  unfolded: {},
  theme: "light",
};

/** @type {{keys: (keyof State)[], run: () => void, isDue: boolean}[]} */
const watchers = [];
let isNotifying = false;

/** Calls `run` now, and after each change to one of `keys`.
 * @param {(keyof State)[]} keys @param {() => void} run */
export function watch(keys, run) {
  watchers.push({ keys, run, isDue: true });
  notify();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  for (const watcher of watchers) {
    watcher.isDue ||= watcher.keys.some((key) => key in changes && changes[key] !== state[key]);
  }
  Object.assign(state, changes);
  notify();
}

/** Makes several updates, none of which is seen without the others. @param {() => void} makeUpdates */
export function together(makeUpdates) {
  const wasNotifying = isNotifying;
  isNotifying = true;
  try {
    makeUpdates();
  } finally {
    isNotifying = wasNotifying;
  }
  notify();
}

/** The earliest watcher always runs first, so what is derived is ready before anything is drawn. */
function notify() {
  if (isNotifying) return;
  isNotifying = true;
  const nextDue = () => watchers.find((watcher) => watcher.isDue);
  try {
    for (let watcher = nextDue(); watcher; watcher = nextDue()) {
      watcher.isDue = false;
      watcher.run();
    }
  } finally {
    isNotifying = false;
  }
}
