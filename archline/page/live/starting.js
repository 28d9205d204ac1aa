// Starting a diagram, from nothing or from the code.

/** @import { Command } from "../base/commands.js" */
import { button, toast } from "../base/controls.js";
import { html } from "../base/dom.js";
import { linkTo } from "../model/address.js";
import { state } from "../model/state.js";
import { ask } from "./api.js";
import { askInDialog, textField } from "./asking.js";

let isDrafting = false;

/** Has the server make a diagram, and opens it. Returns why not, if it could not.
 * @param {object} request @returns {Promise<string | undefined>} */
async function create(request) {
  const { ok, body } = await ask("diagrams", request);
  if (!ok) return body.error;
  location.hash = linkTo(body.name);
  toast([`Wrote ${body.name}.`, ...body.notes].join(" "));
  return undefined;
}

async function draftFromCode() {
  if (isDrafting) return;
  isDrafting = true;
  toast("Reading the code…");
  const failure = await create({ fromCode: true });
  isDrafting = false;
  if (failure) toast(failure, { isError: true });
}

function askForEmptyDiagram() {
  const isFirst = !state.listing?.diagrams.length;
  const path = textField("File", isFirst ? "architecture.graph.json" : "docs/new.graph.json");
  const title = textField("Title");
  const draft = () => {
    dialog.close();
    draftFromCode();
  };
  const otherWay =
    state.listing?.canDraft &&
    html("p", {}, button("Or draft one from the code", draft, { class: "button link" }));
  const dialog = askInDialog("New diagram", [title.element, path.element, otherWay], "Create", () =>
    create({ path: path.input.value.trim(), title: title.input.value.trim() || undefined }),
  );
}

/** @type {Command} */
export const newDiagram = {
  label: "New diagram",
  keys: ["Shift+N"],
  icon: "plus",
  run: askForEmptyDiagram,
};

/** The buttons for a repository that has no diagram. */
export function startingButtons() {
  const canDraft = Boolean(state.listing?.canDraft);
  return [
    canDraft && button("Draft one from the code", draftFromCode, { class: "button primary" }),
    button("Start from nothing", askForEmptyDiagram),
  ];
}
