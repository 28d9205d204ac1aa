// The dialog that shows both versions of what two writers changed, and asks which to keep.

/** @import { Conflict, Entry } from "./entries.js" */
import { button, openDialog } from "../base/controls.js";
import { html } from "../base/dom.js";
import { capitalized } from "../base/words.js";
import { watch } from "../model/state.js";
import { queue } from "./queue.js";

// A JSON string, or a run of anything else up to the next piece of punctuation.
const TOKEN = /"(?:[^"\\]|\\.)*"|[^"{}[\],:]+|./g;

let isAsking = false;

export function startConflicts() {
  watch(["queueTurn"], askIfDisputed);
}

function askIfDisputed() {
  const entry = queue.unsaved().find((each) => each.dispute);
  if (entry && !isAsking) askAbout(entry);
}

/** One side's line, with what the other side lacks marked.
 * @param {string} heading @param {string | null} line @param {string | null} other */
function version(heading, line, other) {
  const shared = new Set(other?.match(TOKEN));
  const pieces = (line?.match(TOKEN) ?? []).flatMap((token) => {
    if (token === ",") return [token, html("wbr")];
    return other === null || shared.has(token) ? token : html("mark", {}, token);
  });
  const text =
    line === null ? html("p", { class: "aside" }, "Not there") : html("code", {}, pieces);
  return html("div", { role: "group", "aria-label": heading }, html("h4", {}, heading), text);
}

/** @param {Conflict} conflict */
function bothVersions({ what, cause, mine, theirs }) {
  return html(
    "section",
    {},
    html("h3", {}, capitalized(what), " ", html("span", { class: "aside" }, cause)),
    html(
      "div",
      { class: "versions" },
      version("Mine", mine, theirs),
      version("Theirs", theirs, mine),
    ),
  );
}

/** @param {Entry} entry */
function askAbout(entry) {
  /** @param {"mine" | "theirs"} side */
  const keep = (side) => {
    queue.settle(entry, side);
    dialog.close();
    // Chromium gives the focus back to a half-typed field, but not the caret.
    const field = document.activeElement;
    if (field instanceof HTMLInputElement)
      field.setSelectionRange(field.value.length, field.value.length);
  };
  isAsking = true;
  const words = `Your edit “${entry.label}” is not saved yet. Whichever you keep, their other changes to ${entry.name} stay.`;
  // The sentence takes the focus, so that a key meant for something else chooses neither side.
  const dialog = openDialog(
    "Someone else changed this too",
    "conflict",
    html("p", { tabindex: -1, autofocus: true }, words),
    (entry.dispute?.conflicts ?? []).map(bothVersions),
    html(
      "footer",
      {},
      button("Keep mine", () => keep("mine")),
      button("Keep theirs", () => keep("theirs")),
    ),
  );
  // There is no third answer, so a dialog that is merely closed comes back.
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  dialog.addEventListener("close", () => {
    isAsking = false;
    askIfDisputed();
  });
}
