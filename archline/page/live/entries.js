// One step of the user's work on its way to the file, and keeping such steps across a reload.

/** @import { Edit } from "../base/types.js" */
import { recall, remember } from "../base/storage.js";

/**
 * The rev that the user was looking at. All edits begun on one picture share this object, and each
 * that is saved moves it on to its `ownRev`. So they conflict with others' work, but never their own.
 * @typedef {{name: string, rev: string | null}} Basis
 * @typedef {{what: string, cause: string, mine: string | null, theirs: string | null}} Conflict
 */

/**
 * @typedef {object} Entry
 * @property {string} name The diagram.
 * @property {string} label What it does, such as "Move web".
 * @property {Edit[]} edits What the page shows of it meanwhile, and unless it is an undo, what is sent.
 * @property {Edit[]} [opposites] What the page shows meanwhile if it is undone.
 * @property {Basis} basis
 * @property {"waiting" | "saved" | "withdrawn" | "dropped"} status
 * @property {Entry} [reverses] It is the undo of that entry, whose answer will have the edit.
 * @property {Edit | null} [undo]
 * @property {boolean} [mayBeSaved] It has been sent, and no answer has come.
 * @property {string} [obstacle] Why the server cannot save it yet.
 * @property {number} [triedAt]
 * @property {{rev: string, conflicts: Conflict[]}} [dispute] A conflict that the user must settle.
 * @property {string} [overrules] The rev of a conflict that the user settled in their own favour.
 */

/** @param {Entry} entry */
export function editsToSend(entry) {
  if (!entry.reverses) return entry.edits;
  return entry.reverses.undo ? [entry.reverses.undo] : [];
}

/** The same port may later serve another repository. @param {string} repository */
function storageKey(repository) {
  return `unsaved ${location.pathname} ${repository}`;
}

/** They are kept for this tab alone, so that no other sends them too.
 * @param {string} repository @param {Entry[]} entries */
export function keepEntries(repository, entries) {
  const plain = entries.map((entry) => {
    const { name, label, basis, status, overrules } = entry;
    return { name, label, basis, status, overrules, edits: editsToSend(entry) };
  });
  remember("sessionStorage", storageKey(repository), plain);
}

/** @param {string} repository */
export function keptEntries(repository) {
  /** @type {Entry[]} */
  const entries = recall("sessionStorage", storageKey(repository)) ?? [];
  // JSON has given each a copy of the basis that they shared.
  for (const entry of entries) {
    const first = entries.find(
      ({ name, basis }) => name === entry.name && basis.rev === entry.basis.rev,
    );
    entry.basis = first?.basis ?? entry.basis;
  }
  return entries;
}
