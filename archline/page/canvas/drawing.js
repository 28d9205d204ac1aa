// The picture itself, and the overlay that a drag draws in.

import { byId, html, svg } from "../base/dom.js";
import { state, watch } from "../model/state.js";
import { camera } from "./camera.js";
import { Layer } from "./layer.js";

// Below this, text is a smudge that only takes time to paint.
const LEAST_ZOOM_FOR_TEXT = 0.22;

/** In the picture's coordinates. It is a layer of its own, so drawing here repaints nothing else. */
export const overlay = svg("g");

/** Adds an SVG to the stage that the camera moves. @param {string} id @param {Element[]} content */
export function addSheet(id, content) {
  const drawing = svg("svg", { class: "archline", "aria-hidden": "true" }, content);
  byId("stage").append(html("div", { id, class: "sheet" }, drawing));
}

export function startDrawing() {
  const backdrop = new Layer("backdrop");
  const containers = new Layer("containers");
  const arrows = new Layer("arrows");
  const boxes = new Layer("boxes");
  const notes = new Layer("notes");
  const arrowLabels = new Layer("notes");
  const layers = [backdrop, containers, arrows, boxes, arrowLabels, notes];
  addSheet(
    "picture",
    layers.map((layer) => layer.group),
  );
  byId("stage").after(svg("svg", { id: "overlay", class: "archline" }, overlay));

  watch(["scene"], () => {
    const scene = state.scene;
    const shapes = [...(scene?.shapes.values() ?? [])];
    const shownArrows = [...(scene?.arrows ?? [])];
    backdrop.show(scene?.painted.backdrop.entries() ?? []);
    containers.show(shapes.filter((shape) => shape.isFrame).map(keyed));
    arrows.show(shownArrows.map(([key, arrow]) => [key, arrow.element]));
    boxes.show(shapes.filter((shape) => !shape.isFrame).map(keyed));
    arrowLabels.show(shownArrows.flatMap(([key, { label }]) => (label ? [[key, label]] : [])));
    notes.show(scene?.painted.notes.entries() ?? []);
  });
  camera.onMove.push(() => {
    overlay.setAttribute("transform", `scale(${camera.zoom}) translate(${-camera.x} ${-camera.y})`);
  });
  camera.onRest.push(() => {
    byId("stage").classList.toggle("distant", camera.zoom < LEAST_ZOOM_FOR_TEXT);
  });
}

/** @param {import("./scene.js").Shape} shape @returns {[string, Element]} */
function keyed(shape) {
  return [shape.node.id, shape.element];
}
