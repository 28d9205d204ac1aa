// Making an edit, and taking it back. Only this page's own edits can be undone.

/** @import { Edit } from "../base/types.js" */
/** @import { Basis, Entry } from "../live/entries.js" */
import { dismissToast, toast } from "../base/controls.js";
import { queue } from "../live/queue.js";
import { state } from "../model/state.js";
import { oppositesOf } from "./opposites.js";

/** @typedef {{label: string, entry: Entry}} Step */

/** @type {Map<string, {done: Step[], undone: Step[]}>} */
const stepsByDiagram = new Map();

function steps() {
  const found = stepsByDiagram.get(state.name) ?? { done: [], undone: [] };
  stepsByDiagram.set(state.name, found);
  // An edit that was refused, given up or without effect left nothing to take back.
  const counts = (/** @type {Step} */ { entry }) =>
    entry.status !== "dropped" && entry.undo !== null;
  found.done = found.done.filter(counts);
  found.undone = found.undone.filter(counts);
  return found;
}

export function canEdit() {
  return Boolean(state.picture?.editable);
}

/**
 * Saves some edits, all or none, as one step.
 * @param {string} label
 * @param {Edit[]} edits
 * @param {Basis} basis What the user was looking at when they began.
 */
export function commit(label, edits, basis = queue.basis) {
  if (edits.length === 0) return;
  const name = basis.name;
  /** @type {Entry} */
  const entry = { name, label, edits, basis, status: "waiting" };
  // It may offer to undo the step before this one.
  dismissToast();
  if (name === state.name && state.graph) {
    entry.opposites = oppositesOf(state.graph, edits);
    steps().done.push({ label, entry });
    steps().undone = [];
  }
  queue.add(entry);
}

/** Moves the last step from one list to the other, and reverses it.
 * @param {Step[]} from @param {Step[]} to @param {string} verb */
function reverse(from, to, verb) {
  const step = from.pop();
  if (!step) return;
  const { label, entry } = step;
  if (entry.status === "withdrawn") {
    to.push(step);
    queue.add(entry);
  } else if (entry.status === "waiting" && !entry.mayBeSaved) {
    to.push(step);
    queue.remove(entry, "withdrawn");
  } else {
    /** @type {Entry} */
    const opposite = {
      name: entry.name,
      label: `${verb}: ${label}`,
      edits: entry.opposites ?? [],
      opposites: entry.edits,
      reverses: entry,
      basis: queue.basis,
      status: "waiting",
    };
    to.push({ label, entry: opposite });
    queue.add(opposite);
  }
  toast(`${verb}: ${label}`);
}

export function canUndo() {
  return steps().done.length > 0;
}

export function canRedo() {
  return steps().undone.length > 0;
}

export function undo() {
  const { done, undone } = steps();
  reverse(done, undone, "Undo");
}

export function redo() {
  const { done, undone } = steps();
  reverse(undone, done, "Redo");
}
