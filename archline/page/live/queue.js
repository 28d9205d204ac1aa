// The user's edits, from when they are made until a picture has them. They are saved in order.

/** @import { Edit } from "../base/types.js" */
/** @import { Answer } from "./api.js" */
import { toast } from "../base/controls.js";
import { recall, remember } from "../base/storage.js";
import { state, update } from "../model/state.js";
import { ask } from "./api.js";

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
 * @property {Edit[]} edits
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

const RETRY_MILLISECONDS = 700;
const CONFLICT = 409;
const UNWRITABLE = 423;

class Queue {
  /** @type {Entry[]} */
  #entries = [];
  #storageKey = "";
  /** For an edit that begins now. @type {Basis} */
  basis = { name: "", rev: null };
  isSending = false;
  saves = 0;

  /** Takes up the edits that were unsaved when this tab was reloaded. @param {string} repository */
  restore(repository) {
    if (this.#storageKey) return;
    this.#storageKey = `unsaved ${location.pathname} ${repository}`;
    /** @type {Entry[]} */
    const kept = recall("sessionStorage", this.#storageKey) ?? [];
    for (const entry of kept) {
      const earlier = kept.find(
        (each) => each.name === entry.name && each.basis.rev === entry.basis.rev,
      );
      entry.basis = earlier?.basis ?? entry.basis;
    }
    this.#entries.unshift(...kept);
    this.#changed();
  }

  unsaved() {
    return this.#entries.filter((entry) => entry.status === "waiting");
  }

  /** Whether an edit is on disk but not yet in the picture. @param {string} name */
  hasSaved(name) {
    return this.#entries.some((entry) => entry.name === name && entry.status === "saved");
  }

  /** @param {string} name */
  pending(name) {
    return this.#entries.filter((entry) => entry.name === name).flatMap((entry) => entry.edits);
  }

  /** For a new picture, which has all that is saved. Returns the edits that it lacks.
   * @param {string} name @param {string | null} rev */
  rebase(name, rev) {
    this.#entries = this.#entries.filter(
      (entry) => entry.name !== name || entry.status !== "saved",
    );
    // A field that is being typed in holds the present basis, so that is kept while it is true.
    const inUse = [this.basis, ...this.#entries.map((entry) => entry.basis)];
    this.basis = inUse.find((basis) => basis.name === name && basis.rev === rev) ?? { name, rev };
    return this.pending(name);
  }

  /** @param {Entry} entry */
  add(entry) {
    entry.status = "waiting";
    this.#entries.push(entry);
    this.#changed();
    this.send();
  }

  /** @param {Entry} entry @param {"withdrawn" | "dropped"} status */
  remove(entry, status) {
    entry.status = status;
    this.#entries = this.#entries.filter((each) => each !== entry);
    this.#changed();
  }

  /** @param {Entry} entry @param {"mine" | "theirs"} side */
  settle(entry, side) {
    entry.overrules = entry.dispute?.rev;
    entry.dispute = undefined;
    entry.triedAt = undefined;
    if (side === "theirs") this.remove(entry, "dropped");
    else this.#changed(false);
    this.send();
  }

  /** The first entry of any diagram whose turn it is. */
  #next() {
    const unsaved = this.unsaved();
    return unsaved.find((entry) => {
      const isFirst = unsaved.find((each) => each.name === entry.name) === entry;
      const isResting = Date.now() - (entry.triedAt ?? 0) < RETRY_MILLISECONDS;
      return isFirst && !entry.dispute && !isResting;
    });
  }

  async send() {
    const entry = this.#next();
    if (!entry || this.isSending || state.isOffline) return;
    const edits = editsOf(entry);
    if (edits.length === 0) {
      this.remove(entry, "dropped");
      return;
    }
    const side = entry.overrules ? { keep: "mine", seen: entry.overrules } : {};
    this.isSending = true;
    entry.mayBeSaved = true;
    const answer = await ask("edits", { name: entry.name, rev: entry.basis.rev, edits, ...side });
    this.#take(entry, answer);
    this.isSending = false;
    // The next is sent before anyone is told, so that no picture is fetched in between.
    this.send();
    this.#changed(entry.status === "dropped");
  }

  /** @param {Entry} entry @param {Answer} answer */
  #take(entry, { ok, status, body }) {
    entry.mayBeSaved = status === 0;
    if (ok) {
      Object.assign(entry, { status: "saved", undo: body.undo, obstacle: undefined });
      entry.basis.rev = body.ownRev;
      this.saves += 1;
      if (body.notes?.length > 0) toast(body.notes.join(" "));
    } else if (status === CONFLICT) {
      entry.dispute = body;
      entry.obstacle = undefined;
    } else if (status === 0 || status === UNWRITABLE || status >= 500) {
      entry.obstacle = status === 0 ? undefined : body.error;
      entry.triedAt = Date.now();
    } else {
      entry.status = "dropped";
      this.#entries = this.#entries.filter((each) => each !== entry);
      toast(`${entry.label} was refused. ${body.error}`, { isError: true });
    }
  }

  #changed(hasOtherEdits = true) {
    const kept = this.unsaved().map((entry) => {
      const { name, label, basis, status, overrules } = entry;
      return { name, label, basis, status, overrules, edits: editsOf(entry) };
    });
    if (this.#storageKey) remember("sessionStorage", this.#storageKey, kept);
    const pending = hasOtherEdits ? this.pending(state.name) : state.pending;
    update({ pending, queueTurn: state.queueTurn + 1 });
  }
}

/** @param {Entry} entry */
function editsOf(entry) {
  if (!entry.reverses) return entry.edits;
  return entry.reverses.undo ? [entry.reverses.undo] : [];
}

export const queue = new Queue();
