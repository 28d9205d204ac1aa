// What lies under the pointer.

/** @import { Ends, Point } from "../base/types.js" */
/** @import { Scene, Shape } from "./scene.js" */
import { byId } from "../base/dom.js";
import { boxAt, encloses } from "../base/geometry.js";
import { camera } from "./camera.js";

const TITLE_HEIGHT = 32;
// An arrow is too thin to hit, so canvas.css widens all of them for the instant of the search.
const REACHES = ["near", "wide"];

/** The box at a point, or else the innermost container there.
 * @param {Scene} scene @param {Point} point @param {(shape: Shape) => boolean} counts */
export function shapeAt(scene, point, counts = () => true) {
  const spot = boxAt(point);
  const under = [...scene.shapes.values()].filter((shape) => encloses(shape.box, spot));
  const candidates = under.filter(counts);
  return candidates.findLast((shape) => !shape.isFrame) ?? candidates.at(-1) ?? null;
}

/** The shape that the pointer is on, and whether it is only on a container's empty inside.
 * @param {Scene} scene @param {MouseEvent} event */
export function hitAt(scene, event) {
  const named = event.target instanceof HTMLElement ? event.target.dataset.nameOf : undefined;
  if (named !== undefined) return { shape: scene.shapes.get(named) ?? null, isOnBackground: false };
  const point = camera.pointAt(event);
  const shape = shapeAt(scene, point);
  const isOnBackground = !shape || (shape.isFrame && point[1] > shape.box[1] + TITLE_HEIGHT);
  return { shape, isOnBackground };
}

/** @param {MouseEvent} event @returns {Ends | null} */
export function arrowAt(event) {
  const stage = byId("stage");
  let group = null;
  for (const reach of REACHES) {
    stage.dataset.reach = reach;
    group ??= document
      .elementFromPoint(event.clientX, event.clientY)
      ?.closest(".arrow, .arrow-label");
  }
  delete stage.dataset.reach;
  for (const prefix of ["data-", "data-lit-", "data-label-"]) {
    const from = group?.getAttribute(`${prefix}from`);
    const to = group?.getAttribute(`${prefix}to`);
    if (typeof from === "string" && typeof to === "string") return { from, to };
  }
  return null;
}
