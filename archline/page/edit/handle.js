// The dot under a box, from which an edge is dragged.

import { byId, html, place } from "../base/dom.js";
import { boxAt, encloses, grown } from "../base/geometry.js";
import { icon } from "../base/icons.js";
import { camera } from "../canvas/camera.js";
import { followPress } from "../canvas/dragging.js";
import { hitAt } from "../canvas/hits.js";
import { selectedNode } from "../model/selection.js";
import { state, watch } from "../model/state.js";
import { askForTarget, dragEdge } from "./connecting.js";
import { isInFile } from "./plans.js";
import { canEdit } from "./undoing.js";

// Further out, the dot would cover the box that the user wants to drag.
const LEAST_ZOOM = 0.35;
const REACH_PIXELS = 22;

const handle = html("button", { id: "handle", type: "button", tabindex: -1 }, icon("plus"));
/** @type {string | null} */
let hovered = null;

/** The shape under the pointer, or else the selected one. */
function owner() {
  const shape = state.scene?.shape(hovered ?? selectedNode()?.id);
  return shape && canEdit() && isInFile(shape.node) && camera.zoom >= LEAST_ZOOM ? shape : null;
}

function draw() {
  const shape = owner();
  handle.hidden = !shape;
  if (!shape) return;
  const [x, y, width, height] = camera.onScreen(shape.box);
  handle.title = `Draw an edge from ${shape.node.label}`;
  place(handle, { left: x + width / 2, top: y + height });
}

/** @param {PointerEvent} event */
function followHover(event) {
  const scene = state.scene;
  if (!scene || event.buttons !== 0 || handle.contains(/** @type {Node} */ (event.target))) return;
  const { shape } = hitAt(scene, event);
  const last = scene.shape(hovered);
  const isStillNear =
    last && encloses(grown(last.box, REACH_PIXELS / camera.zoom), boxAt(camera.pointAt(event)));
  if (shape && !shape.isFrame) hovered = shape.node.id;
  else if (!isStillNear) hovered = null;
  draw();
}

export function startHandle() {
  byId("canvas").append(handle);
  byId("canvas").addEventListener("pointermove", followHover);
  handle.addEventListener("pointerdown", (press) => {
    const scene = state.scene;
    const node = owner()?.node;
    if (!scene || !node || press.button !== 0) return;
    press.preventDefault();
    byId("canvas").focus({ focusVisible: false });
    followPress(
      press,
      () => dragEdge(scene, node.id),
      () => askForTarget(node),
    );
  });
  watch(["selection"], () => {
    hovered = null;
  });
  watch(["scene", "selection"], draw);
  camera.onMove.push(draw);
}
