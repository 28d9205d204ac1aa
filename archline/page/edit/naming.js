// Typing a name on the picture itself: for a new node, a new container, or a node's label.

/** @import { Box, GraphNode, Point } from "../base/types.js" */
import { byId, html, place } from "../base/dom.js";
import { centre, union } from "../base/geometry.js";
import { camera } from "../canvas/camera.js";
import { shapeAt } from "../canvas/hits.js";
import { reveal } from "../canvas/navigation.js";
import { queue } from "../live/queue.js";
import { selectedNode, selectedNodes, selectNodes } from "../model/selection.js";
import { state, update } from "../model/state.js";
import { wasLeft } from "./field.js";
import { focusForm } from "./form.js";
import { NEW_BOX } from "./pending.js";
import { freeBox, freeId, isInFile, named, outermost, regroupEdits, spelt } from "./plans.js";
import { commit } from "./undoing.js";

const LEAST_WIDTH = 170;
const HEIGHT = 34;

/** Asks for a line of text over a box. Enter or a click elsewhere takes it, and Escape does not.
 * @param {string} label @param {Box} box @param {string} value @param {(text: string) => void} take */
function askOnPicture(label, box, value, take) {
  const name = state.name;
  const input = html("input", { class: "naming", value, placeholder: label, "aria-label": label });
  const position = () => {
    const onScreen = camera.onScreen(box);
    const [x, y] = centre(onScreen);
    const width = Math.max(onScreen[2], LEAST_WIDTH);
    place(input, { left: x - width / 2, top: y - HEIGHT / 2, width, height: HEIGHT });
  };
  /** @param {boolean} isTaken */
  const finish = (isTaken) => {
    if (!camera.onMove.includes(position)) return;
    camera.onMove.splice(camera.onMove.indexOf(position), 1);
    if (document.activeElement === input) byId("canvas").focus();
    input.remove();
    const text = input.value.trim();
    if (isTaken && text !== value.trim() && name === state.name) take(text);
    update({ isTyping: false });
  };
  input.addEventListener("input", () => update({ isTyping: true }));
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    finish(event.key === "Enter");
  });
  input.addEventListener("blur", () => {
    if (wasLeft(input)) finish(true);
  });
  update({ mode: "picture" });
  camera.onMove.push(position);
  position();
  byId("main").append(input);
  input.focus({ preventScroll: true });
  input.select();
}

/** @param {string} id @param {string} label @param {string | null} parent */
function newFields(id, label, parent) {
  /** @type {Record<string, unknown>} */
  const fields = {};
  if (label !== id) fields.label = label;
  if (parent !== null && state.graph) fields.parent = spelt(state.graph, parent);
  return fields;
}

/** Adds a node at a point, or else beside the selected one, or else in the middle of the view.
 * @param {Point} [point] */
export function askForNode(point) {
  const scene = state.scene;
  if (!scene) return;
  const basis = queue.basis;
  const beside = point ? null : selectedNode();
  const box = freeBox(scene.graph, point ?? centre(beside?.box ?? camera.view()));
  let parent = shapeAt(scene, centre(box), (shape) => shape.isFrame)?.node.id ?? null;
  if (beside) parent = beside.container ? beside.id : beside.parent;
  askOnPicture("Name of the new node", box, "", (label) => {
    const id = freeId(state.graph ?? scene.graph, label);
    const fields = { ...newFields(id, label, parent), x: box[0], y: box[1] };
    commit(`Add ${label}`, [{ op: "addNode", id, fields }], basis);
    selectNodes([id]);
  });
}

/** @param {GraphNode} node */
export function askForLabel(node) {
  reveal([node.id]);
  const shape = state.scene?.shapes.get(node.id);
  if (!shape || !isInFile(node)) return;
  // Only the form can show line breaks, which the field on the picture would drop.
  if (/[\r\n]/.test(node.label)) {
    focusForm();
    return;
  }
  const basis = queue.basis;
  const [x, y] = shape.box;
  /** @type {Box} */
  const box = shape.isFrame ? [x, y, NEW_BOX.width, NEW_BOX.height] : shape.box;
  askOnPicture("Label of the node", box, node.label, (label) => {
    const change = label ? { set: { label }, unset: [] } : { set: {}, unset: ["label"] };
    commit(`Relabel ${node.label}`, [{ op: "setNode", id: node.id, ...change }], basis);
  });
}

/** Puts the selected nodes in a new container, inside the innermost one that they share. */
export function askForGroup() {
  const graph = state.graph;
  if (!graph) return;
  const basis = queue.basis;
  const nodes = outermost(graph, selectedNodes().filter(isInFile));
  const holdsAll = (/** @type {string} */ id) =>
    nodes.every((node) => graph.ancestors(node.id).includes(id));
  const parent = graph.ancestors(nodes[0].id).find(holdsAll) ?? null;
  reveal(nodes.map((node) => node.id));
  const [x, y] = union(nodes.map((node) => node.box));
  askOnPicture(
    "Name of the container",
    [x, y - NEW_BOX.height, NEW_BOX.width, NEW_BOX.height],
    "",
    (label) => {
      const id = freeId(state.graph ?? graph, label);
      const fields = { ...newFields(id, label, parent), container: true };
      commit(
        `Group ${named(nodes)}`,
        [{ op: "addNode", id, fields }, ...regroupEdits(graph, nodes, id)],
        basis,
      );
      selectNodes([id]);
    },
  );
}
