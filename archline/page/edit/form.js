// The form for the selected node or edge. Its fields outlive redraws, so that typing is never lost.

/** @import { FieldSpec } from "./field.js" */
import { byId } from "../base/dom.js";
import { selectedEdges, selectedNode } from "../model/selection.js";
import { state, update, watch } from "../model/state.js";
import { Field } from "./field.js";
import { nodeFields } from "./node-fields.js";
import { isInFile } from "./plans.js";
import { edgeFields } from "./record-fields.js";
import { canEdit } from "./undoing.js";

/** @type {Map<string, Field>} */
const fields = new Map();
let subject = "";
let layout = "";

/** @returns {FieldSpec[]} */
function wantedSpecs() {
  const graph = state.graph;
  if (!graph || !canEdit() || state.tab !== "details") return [];
  const node = selectedNode();
  if (node) return isInFile(node) ? nodeFields(graph, node) : [];
  const [edge, another] = selectedEdges();
  if (!edge?.drawn || another || edge.change === "removed") return [];
  return edgeFields(edge);
}

function draw() {
  const form = byId("panel-form");
  const nextSubject = JSON.stringify([state.name, state.selection, state.tab]);
  if (nextSubject !== subject) {
    subject = nextSubject;
    for (const field of fields.values()) field.finish();
  }
  // From one node to the next the fields stay, so that a new id does not cost the user the focus.
  const nextLayout = JSON.stringify([state.name, state.selection.nodes.length, state.tab]);
  if (nextLayout !== layout) {
    layout = nextLayout;
    fields.clear();
    form.replaceChildren();
  }
  const specs = wantedSpecs();
  // Another writer may have removed the field, or its whole node. What is typed in it stays, and so
  // does the focus, or the next letters would run as commands.
  for (const [key, field] of fields) {
    if (field.isDirty || field.hasFocus || specs.some((spec) => spec.key === key)) continue;
    field.element.remove();
    fields.delete(key);
  }
  /** @type {Element | null} */
  let previous = null;
  for (const spec of specs) {
    const field = fields.get(spec.key) ?? new Field(spec);
    fields.set(spec.key, field);
    field.follow(spec);
    if (!field.element.isConnected)
      form.insertBefore(field.element, previous ? previous.nextSibling : form.firstChild);
    previous = field.element;
  }
}

export function startForm() {
  watch(["scene", "selection", "tab", "isTyping"], draw);
  byId("panel-form").addEventListener("focusout", () => setTimeout(draw));
}

export function focusForm() {
  document.body.classList.remove("without-inspector");
  update({ tab: "details" });
  byId("panel-form").querySelector("input")?.select();
  byId("panel-form").querySelector("input")?.focus();
}
