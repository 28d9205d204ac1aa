// What lies under the pointer.

/** @import { Ends, Point } from "../base/types.js" */
/** @import { Scene, Shape } from "./scene.js" */
import { boxAt, encloses } from "../base/geometry.js";
import { camera } from "./camera.js";

const TITLE_HEIGHT = 32;
// An arrow is too thin to hit exactly, so these offsets from the pointer are tried too.
const NEARBY = [0, 2, -2, 4, -4, 6, -6].flatMap((step) => [
  [step, 0],
  [0, step],
]);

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
  for (const [right, down] of NEARBY) {
    const element = document.elementFromPoint(event.clientX + right, event.clientY + down);
    const group = element?.closest(".arrow, .arrow-label");
    for (const prefix of ["data-", "data-lit-", "data-label-"]) {
      const from = group?.getAttribute(`${prefix}from`);
      const to = group?.getAttribute(`${prefix}to`);
      if (typeof from === "string" && typeof to === "string") return { from, to };
    }
  }
  return null;
}
