// The user's edits, from when they are made until a picture has them. They are saved in order.

/** @import { Basis, Entry } from "./entries.js" */
/** @import { Answer } from "./api.js" */
import { toast } from "../base/controls.js";
import { state, update } from "../model/state.js";
import { ask } from "./api.js";
import { editsToSend, keepEntries, keptEntries } from "./entries.js";

const RETRY_MILLISECONDS = 700;
const CONFLICT = 409;
const UNWRITABLE = 423;

class Queue {
  /** @type {Entry[]} */
  #entries = [];
  /** @type {string | null} */
  #repository = null;
  /** For an edit that begins now. @type {Basis} */
  basis = { name: "", rev: null };
  isSending = false;
  saves = 0;

  /** Takes up the edits that were unsaved when this tab was reloaded. @param {string} repository */
  restore(repository) {
    if (this.#repository !== null) return;
    this.#repository = repository;
    this.#entries.unshift(...keptEntries(repository));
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
    if (side === "theirs") {
      // A run of the same edit, such as a box nudged six times, is one disagreement.
      const later = this.unsaved().slice(this.unsaved().indexOf(entry));
      for (const each of later) {
        if (each.label !== entry.label || each.basis !== entry.basis) break;
        this.remove(each, "dropped");
      }
    } else this.#changed();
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
    const edits = editsToSend(entry);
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
    this.#changed();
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

  #changed() {
    if (this.#repository !== null) keepEntries(this.#repository, this.unsaved());
    const pending = this.pending(state.name);
    const isSame =
      pending.length === state.pending.length &&
      pending.every((edit, index) => edit === state.pending[index]);
    update({ pending: isSame ? state.pending : pending, queueTurn: state.queueTurn + 1 });
  }
}

export const queue = new Queue();
