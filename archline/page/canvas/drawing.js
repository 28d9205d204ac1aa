// The picture itself, and the overlay that a drag draws in.

/** @import { ShownArrow } from "./scene.js" */
import { byId, html, svg } from "../base/dom.js";
import { overlaps } from "../base/geometry.js";
import { state, watch } from "../model/state.js";
import { camera } from "./camera.js";
import { Layer } from "./layer.js";
import { isPlain, mergedLines, reaches } from "./thinning.js";

// A picture with more boxes and arrows than this is thinned.
const MOST_DRAWN_WHOLE = 1000;
// Below this, text is a smudge that only takes time to paint.
const LEAST_ZOOM_FOR_TEXT = 0.2;

/** In the picture's coordinates. It is a layer of its own, so drawing here repaints nothing else. */
export const overlay = svg("g");

/** In the order of painting. */
const layers = {
  backdrop: new Layer("backdrop"),
  containers: new Layer("containers"),
  arrows: new Layer("arrows"),
  boxes: new Layer("boxes"),
  notes: new Layer("notes"),
};

/** Adds an SVG to the stage that the camera moves. @param {string} id @param {Element[]} content */
export function addSheet(id, content) {
  const drawing = svg("svg", { class: "archline", "aria-hidden": "true" }, content);
  byId("stage").append(html("div", { id, class: "sheet" }, drawing));
}

export function startDrawing() {
  addSheet(
    "picture",
    Object.values(layers).map((layer) => layer.group),
  );
  byId("stage").after(
    svg("svg", { id: "overlay", class: "archline", "aria-hidden": "true" }, overlay),
  );
  watch(["scene"], draw);
  camera.onPaint.push(draw);
  camera.onMove.push(() => {
    overlay.setAttribute("transform", `scale(${camera.zoom}) translate(${-camera.x} ${-camera.y})`);
  });
}

function draw() {
  const scene = state.scene;
  let shapes = [...(scene?.shapes.values() ?? [])];
  let arrows = [...(scene?.arrows.values() ?? [])];
  const isLarge = shapes.length + arrows.length > MOST_DRAWN_WHOLE;
  const isDistant = isLarge && camera.zoom < LEAST_ZOOM_FOR_TEXT;
  /** @type {ShownArrow[]} */
  let merged = [];
  if (isDistant) {
    merged = arrows.filter(isPlain);
    arrows = arrows.filter((arrow) => !isPlain(arrow));
  } else if (isLarge) {
    shapes = shapes.filter((shape) => overlaps(camera.paintedArea, shape.box));
    arrows = arrows.filter((arrow) => reaches(arrow, camera.paintedArea));
  }
  byId("picture").classList.toggle("distant", isDistant);
  layers.backdrop.show(scene?.painted.backdrop ?? []);
  layers.containers.show(shapes.filter((shape) => shape.isFrame).map((shape) => shape.element));
  layers.arrows.show([...mergedLines(merged), ...arrows.map((arrow) => arrow.element)]);
  layers.boxes.show(shapes.filter((shape) => !shape.isFrame).map((shape) => shape.element));
  layers.notes.show([
    ...arrows.flatMap((arrow) => arrow.label ?? []),
    ...(scene?.painted.notes ?? []),
  ]);
}
