// The fields that any record may have, and those of an edge.

/** @import { Edge, Fields } from "../base/types.js" */
/** @import { FieldSpec } from "./field.js" */
import { capitalized } from "../base/words.js";
import { queue } from "../live/queue.js";
import { commit } from "./undoing.js";

/** Sets one field of a record, or with undefined removes it.
 * @typedef {(key: string, value: unknown) => undefined} Setter */

const ENDS = ["from", "to", "source", "target", "fromNode", "toNode"];
const JSON_STRING = /"(?:[^"\\]|\\.)*"/g;
const JSON_NUMBER = /-?\d[\d.eE+-]*/g;

/** @param {string} key @param {unknown} value */
export function change(key, value) {
  return value === undefined ? { set: {}, unset: [key] } : { set: { [key]: value }, unset: [] };
}

/** Sets what was typed: JSON where it reads as that, or else text. Returns why not, if it does not.
 * @param {Setter} set @param {string} key @param {string} text */
function setTyped(set, key, text) {
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    return set(key, text);
  }
  const numbers = text.replaceAll(JSON_STRING, "").match(JSON_NUMBER) ?? [];
  const altered = numbers.find((number) => JSON.stringify(Number(number)) !== number);
  if (altered)
    return `The number ${altered} would not stay as typed. In quotes, it is kept as text.`;
  return set(key, value);
}

/** @param {Fields} record @param {Setter} set @param {string} key @param {string[]} [choices] @returns {FieldSpec} */
export function plainField(record, set, key, choices) {
  const value = record[key] ?? "";
  // A field holds one line, so text with line breaks is shown as JSON, like all that is not text.
  const isText = typeof value === "string" && !/[\r\n]/.test(value);
  return {
    key,
    label: capitalized(key),
    value: isText ? value : JSON.stringify(value),
    suggest: choices && (() => choices),
    save(text) {
      if (text === "") return set(key, undefined);
      return isText ? set(key, text) : setTyped(set, key, text);
    },
  };
}

/** The fields that no other spec has taken, and one that adds another.
 * @param {Fields} record @param {Setter} set @param {string[]} taken @returns {FieldSpec[]} */
export function otherFields(record, set, taken) {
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
      return setTyped(set, key, value);
    },
  };
  return [...others.map((key) => plainField(record, set, key)), adder];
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
