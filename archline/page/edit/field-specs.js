// Which fields a node or an edge has, and the edit that each makes.

/** @import { Edge, Fields, GraphNode } from "../base/types.js" */
/** @import { Graph } from "../model/graph.js" */
/** @import { FieldSpec } from "./field.js" */
import { capitalized, valueText } from "../base/words.js";
import { ask } from "../live/api.js";
import { queue } from "../live/queue.js";
import { state, update } from "../model/state.js";
import { adoptEdits } from "./plans.js";
import { commit } from "./undoing.js";

/** Sets one field of a record, or with undefined removes it.
 * @typedef {(key: string, value: unknown) => undefined} Setter */

const ENDS = ["from", "to", "source", "target", "fromNode", "toNode"];
// These are changed by dragging, and by the button that pins.
const PLACING = ["x", "y", "pinned"];

/** @param {string} key @param {unknown} value */
function change(key, value) {
  return value === undefined ? { set: {}, unset: [key] } : { set: { [key]: value }, unset: [] };
}

/** What was typed: JSON where it reads as that, or else text. @param {string} text */
function typedValue(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @param {Fields} record @param {Setter} set @param {string} key @param {string[]} [choices] @returns {FieldSpec} */
function plainField(record, set, key, choices) {
  const isText = record[key] === undefined || typeof record[key] === "string";
  return {
    key,
    label: capitalized(key),
    value: valueText(record[key]),
    suggest: choices && (() => choices),
    save(text) {
      if (text === "") return set(key, undefined);
      return set(key, isText ? text : typedValue(text));
    },
  };
}

/** The fields that no other spec has taken, and one that adds another.
 * @param {Fields} record @param {Setter} set @param {string[]} taken @returns {FieldSpec[]} */
function otherFields(record, set, taken) {
  const others = Object.keys(record).filter((key) => !taken.includes(key));
  /** @type {FieldSpec} */
  const adder = {
    key: "+",
    label: "New field",
    value: "",
    placeholder: "name=value",
    save(text) {
      const [, key, value] = /^\s*([^=]+?)\s*=\s*(.+)$/.exec(text) ?? [];
      if (!key) return "Write a name and a value, as in owner=payments.";
      if (key === "id" || ENDS.includes(key)) return `“${key}” cannot be set here.`;
      return set(key, typedValue(value));
    },
  };
  return [...others.map((key) => plainField(record, set, key)), adder];
}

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
      return set("refs", changed.length > 0 ? changed : undefined);
    },
  }));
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
  /** @type {FieldSpec} */
  const idField = {
    key: "id",
    label: "Id",
    value: id,
    save(text) {
      const to = text.trim();
      if (to === id) return undefined;
      if (!to) return "A node needs an id.";
      if (state.graph?.nodes.has(to)) return `Another node has the id ${to}.`;
      commit(`Rename ${id} to ${to}`, [{ op: "renameNode", id, to }], basis);
      const follow = (/** @type {string[]} */ ids) => ids.map((each) => (each === id ? to : each));
      update({ selection: { nodes: follow(state.selection.nodes) }, closed: follow(state.closed) });
      return undefined;
    },
  };
  /** @type {FieldSpec} */
  const parentField = {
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
    idField,
    plainField(record, set, "kind", [...kinds]),
    parentField,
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

/** @param {Edge} edge @returns {FieldSpec[]} */
export function edgeFields({ from, to, record }) {
  const where = record ?? {};
  const basis = queue.basis;
  /** @type {Setter} */
  const set = (key, value) => {
    const label = `Set ${key} of ${from} → ${to}`;
    commit(label, [{ op: "setEdge", from, to, where, ...change(key, value) }], basis);
  };
  return [plainField(where, set, "label"), ...otherFields(where, set, ["label", ...ENDS])];
}
