// A dialog that finds a node by typing.

/** @import { GraphNode } from "../base/types.js" */
import { openDialog } from "../base/controls.js";
import { fill, html } from "../base/dom.js";
import { state } from "../model/state.js";
import { swatch } from "../panels/parts.js";

const MOST_MATCHES = 50;

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {(id: string, withShift: boolean) => void} choose
 * @property {(node: GraphNode) => boolean} [admits]
 * @property {(id: string) => string | undefined} [warning] Why a node would be a poor choice.
 * @property {string} [hint]
 */

/** How well a node matches: 0 is best, and -1 not at all. @param {GraphNode} node @param {string} query */
function rank(node, query) {
  const names = [node.label.toLowerCase(), node.id.toLowerCase()];
  if (names.includes(query)) return 0;
  if (names.some((name) => name.startsWith(query))) return 1;
  if (names.some((name) => name.includes(query))) return 2;
  const all = `${names} ${node.kind ?? ""} ${node.record?.refs ?? ""}`.toLowerCase();
  return query.split(" ").every((word) => all.includes(word)) ? 3 : -1;
}

/** @param {Question} question @param {string} query */
function matchesOf(question, query) {
  const nodes = (state.graph?.picture.nodes ?? []).filter(question.admits ?? (() => true));
  const ranked = nodes.map((node) => ({ node, rank: rank(node, query.trim().toLowerCase()) }));
  const found = ranked.filter((each) => each.rank >= 0).sort((one, other) => one.rank - other.rank);
  return found.slice(0, MOST_MATCHES).map((each) => each.node);
}

/** Opens the dialog. Returns a function that redraws it. @param {Question} question */
export function pickNode(question) {
  const input = html("input", {
    role: "combobox",
    placeholder: "Name, id, kind or path",
    spellcheck: "false",
    "aria-label": question.title,
    "aria-controls": "matches",
    "aria-expanded": "true",
  });
  const list = html("div", { id: "matches", role: "listbox", "aria-label": "Nodes" });
  const hint = html("p", { class: "hint" }, question.hint ?? "↑ ↓ to move, Enter to choose");
  const dialog = openDialog(question.title, "picker", input, list, hint);
  let matches = matchesOf(question, "");
  let current = 0;

  /** @param {GraphNode} node @param {boolean} withShift */
  const choose = (node, withShift) => {
    dialog.close();
    question.choose(node.id, withShift);
  };
  /** @param {GraphNode} node @param {number} index */
  const option = (node, index) => {
    const warning = question.warning?.(node.id);
    const element = html(
      "div",
      { id: `match-${index}`, role: "option", "aria-selected": String(index === current) },
      swatch(node),
      html("span", { class: "name" }, node.label),
      html(
        "span",
        { class: "aside" },
        node.id !== node.label.toLowerCase() && node.id !== node.label && node.id,
      ),
      warning && html("span", { class: "objection" }, warning),
    );
    element.onclick = (event) => choose(node, event.shiftKey);
    return element;
  };
  const draw = () => {
    fill(list, matches.map(option), matches.length === 0 && html("p", {}, "No node matches."));
    input.setAttribute("aria-activedescendant", `match-${current}`);
    list.children[current]?.scrollIntoView({ block: "nearest" });
  };

  input.addEventListener("input", () => {
    matches = matchesOf(question, input.value);
    current = 0;
    draw();
  });
  input.addEventListener("keydown", (event) => {
    if (matches.length === 0 || event.isComposing) return;
    if (event.key === "Enter") choose(matches[current], event.shiftKey);
    else if (event.key === "ArrowDown") current = (current + 1) % matches.length;
    else if (event.key === "ArrowUp") current = (current + matches.length - 1) % matches.length;
    else return;
    event.preventDefault();
    draw();
  });
  draw();
  return draw;
}
