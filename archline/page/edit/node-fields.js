// The fields of a node, and the edit that each makes.

/** @import { Fields, GraphNode } from "../base/types.js" */
/** @import { Graph } from "../model/graph.js" */
/** @import { FieldSpec } from "./field.js" */
/** @import { Setter } from "./record-fields.js" */
import { valueText } from "../base/words.js";
import { ask } from "../live/api.js";
import { queue } from "../live/queue.js";
import { state, together, update } from "../model/state.js";
import { adoptEdits } from "./plans.js";
import { change, otherFields, plainField } from "./record-fields.js";
import { commit } from "./undoing.js";

// These are changed by dragging, and by the button that pins.
const PLACING = ["x", "y", "pinned"];

/** One field for each ref, and an empty one for the next. @param {Fields} record @param {Setter} set @returns {FieldSpec[]} */
function refFields(record, set) {
  const refs = [record.refs ?? []].flat();
  return [...refs, undefined].map((ref, index) => ({
    key: `refs ${index}`,
    label: index === 0 ? "Refs" : `Ref ${index + 1}`,
    value: valueText(ref),
    placeholder: "Add a file or folder",
    async suggest(prefix) {
      const { ok, body } = await ask(`paths?${new URLSearchParams({ name: state.name, prefix })}`);
      return ok ? body.paths : [];
    },
    save(text) {
      const changed = refs.toSpliced(index, 1, text.trim()).filter((each) => each !== "");
      set("refs", changed.length > 0 ? changed : undefined);
      if (changed.length < refs.length) followShiftedRef(index);
      return undefined;
    },
  }));
}

/** The refs after a removed one move up a field, so the focus does too. @param {number} removed */
function followShiftedRef(removed) {
  const key = document.activeElement?.getAttribute("data-key") ?? "";
  const index = Number(/^refs (\d+)$/.exec(key)?.[1]);
  const above = document.querySelector(`input[data-key="refs ${index - 1}"]`);
  if (index > removed && above instanceof HTMLInputElement) {
    above.focus();
    above.select();
  }
}

/** @param {string} id @returns {FieldSpec} */
function idField(id) {
  const basis = queue.basis;
  return {
    key: "id",
    label: "Id",
    value: id,
    save(text) {
      const to = text.trim();
      if (to === id) return undefined;
      if (!to) return "A node needs an id.";
      if (state.graph?.nodes.has(to)) return `Another node has the id ${to}.`;
      const follow = (/** @type {string[]} */ ids) => ids.map((each) => (each === id ? to : each));
      together(() => {
        commit(`Rename ${id} to ${to}`, [{ op: "renameNode", id, to }], basis);
        update({
          selection: { nodes: follow(state.selection.nodes) },
          closed: follow(state.closed),
        });
      });
      return undefined;
    },
  };
}

/** @param {Graph} graph @param {GraphNode} node @param {Setter} set @returns {FieldSpec} */
function parentField(graph, node, set) {
  const id = node.id;
  const basis = queue.basis;
  return {
    key: "parent",
    label: "Parent",
    value: node.parent ?? "",
    placeholder: "None",
    suggest() {
      const inside = graph.within(id);
      return graph.picture.nodes
        .filter((each) => each.container && !inside.has(each.id))
        .map((each) => each.id);
    },
    save(text) {
      if (!text.trim()) return set("parent", undefined);
      const parent = state.graph?.nodes.get(text.trim());
      if (!parent) return `No node has the id ${text.trim()}.`;
      if (graph.within(id).has(parent.id)) return "A node cannot be inside itself.";
      commit(`Move ${node.label} to ${parent.label}`, adoptEdits(graph, node, parent), basis);
      return undefined;
    },
  };
}

/** @param {Graph} graph @param {GraphNode} node @returns {FieldSpec[]} */
export function nodeFields(graph, node) {
  const { id } = node;
  const { tables } = graph.picture;
  const record = node.record ?? {};
  const basis = queue.basis;
  /** @type {Setter} */
  const set = (key, value) => {
    commit(`Set ${key} of ${node.label}`, [{ op: "setNode", id, ...change(key, value) }], basis);
  };
  const kinds = new Set([
    ...tables.kinds,
    ...graph.picture.nodes.flatMap((each) => each.kind ?? []),
  ]);
  const keyed = Object.entries({
    lane: tables.lanes,
    region: tables.regions,
    class: tables.classes,
  });
  const specs = [
    { ...plainField(record, set, "label"), placeholder: id },
    idField(id),
    plainField(record, set, "kind", [...kinds]),
    parentField(graph, node, set),
    ...keyed
      .filter(([, names]) => names.length > 0)
      .map(([key, names]) => plainField(record, set, key, names)),
    ...refFields(record, set),
  ];
  return [
    ...specs,
    ...otherFields(record, set, [...specs.map((spec) => spec.key), "refs", ...PLACING]),
  ];
}
