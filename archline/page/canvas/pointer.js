// The pointer on the picture. There is one listener for each kind of event, however many boxes.

/** @import { Point } from "../base/types.js" */
/** @import { Drag } from "../model/extensions.js" */
/** @import { Scene } from "./scene.js" */
import { byId, svg } from "../base/dom.js";
import { boxAt, encloses, rectangle, union } from "../base/geometry.js";
import { extensions } from "../model/extensions.js";
import { hasSelection, selectArrow, selectNodes, toggleSelected } from "../model/selection.js";
import { state } from "../model/state.js";
import { camera } from "./camera.js";
import { followPress } from "./dragging.js";
import { overlay } from "./drawing.js";
import { arrowAt, hitAt } from "./hits.js";
import { toggleClosed } from "./navigation.js";

const MIDDLE_BUTTON = 1;
const LINE_PIXELS = 16;

export function startPointer() {
  const canvas = byId("canvas");
  canvas.tabIndex = 0;
  canvas.addEventListener("pointerdown", onPress);
  canvas.addEventListener("dblclick", onDoubleClick);
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** @param {Event} event */
function isOnControl(event) {
  return event.target instanceof Element && event.target.closest("button, input") !== null;
}

/** @param {PointerEvent} press */
function onPress(press) {
  if (press.button > MIDDLE_BUTTON || isOnControl(press)) return;
  // A field that is being typed in saves itself once it has lost the focus.
  byId("canvas").focus({ focusVisible: false });
  const scene = state.scene;
  if (!scene) return;
  const { shape, isOnBackground } = hitAt(scene, press);
  const start = camera.pointAt(press);

  const begin = () => {
    if (press.button === MIDDLE_BUTTON) return panning(press);
    if (press.shiftKey && isOnBackground) return marquee(scene, start);
    if (!shape) return panning(press);
    const isHeld = state.selection.nodes.includes(shape.node.id);
    const canGrab = !isOnBackground || (isHeld && encloses(camera.view(), shape.box));
    return (canGrab && extensions.dragNode?.(shape.node.id, start)) || panning(press);
  };
  const click = () => {
    const arrow = isOnBackground && arrowAt(press);
    if (arrow) selectArrow(arrow.from, arrow.to);
    else if (!shape || (isOnBackground && hasSelection())) selectNodes([]);
    else if (press.shiftKey || press.ctrlKey || press.metaKey) toggleSelected(shape.node.id);
    else selectNodes([shape.node.id]);
  };
  followPress(press, begin, click);
}

/** @param {PointerEvent} press @returns {Drag} */
function panning(press) {
  let last = press;
  return {
    move(event) {
      camera.pan(last.clientX - event.clientX, last.clientY - event.clientY);
      last = event;
    },
  };
}

/** @param {Scene} scene @param {Point} start @returns {Drag} */
function marquee(scene, start) {
  /** @param {PointerEvent} event */
  const areaTo = (event) => union([boxAt(start), boxAt(camera.pointAt(event))]);
  return {
    move(event) {
      overlay.replaceChildren(svg("rect", { class: "marquee", ...rectangle(areaTo(event)) }));
    },
    drop(event) {
      const area = areaTo(event);
      const inside = [...scene.shapes.values()].filter((shape) => encloses(area, shape.box));
      const ids = new Set(inside.map((shape) => shape.node.id));
      const outermost = [...ids].filter(
        (id) => !scene.graph.ancestors(id).some((each) => ids.has(each)),
      );
      selectNodes([...new Set([...state.selection.nodes, ...outermost])]);
    },
    end: () => overlay.replaceChildren(),
  };
}

/** @param {MouseEvent} event */
function onDoubleClick(event) {
  if (!state.scene || isOnControl(event)) return;
  const { shape, isOnBackground } = hitAt(state.scene, event);
  const id = shape && !isOnBackground ? shape.node.id : null;
  if (id !== null && state.scene.graph.members(id).length > 0) toggleClosed(id);
  else if (id !== null || !arrowAt(event)) extensions.doubleClick?.(id, camera.pointAt(event));
}

/** Scrolling pans. A pinch arrives as a scroll with Ctrl, and zooms. @param {WheelEvent} event */
function onWheel(event) {
  event.preventDefault();
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
  if (event.ctrlKey || event.metaKey) {
    const step = Math.max(-30, Math.min(30, event.deltaY * unit));
    camera.zoomBy(Math.exp(-step / 100), camera.pointAt(event));
  } else camera.pan(event.deltaX * unit, event.deltaY * unit);
}
