// A large picture is too slow to restyle and repaint as a whole. These choose what of it to draw.

/** @import { Box } from "../base/types.js" */
/** @import { ShownArrow } from "./scene.js" */
import { svg } from "../base/dom.js";
import { boxAt, grown, overlaps, union } from "../base/geometry.js";

// Room for an arrow's head and label.
const ARROW_MARGIN = 100;
const POINT = /(-?[\d.]+)[ ,](-?[\d.]+)/g;

/** @type {WeakMap<Element, Box>} */
const extents = new WeakMap();

/** @param {Element} arrow */
function pathOf(arrow) {
  return arrow.querySelector(".line")?.getAttribute("d") ?? "";
}

/** A box round an arrow. Its path has only absolute points. @param {Element} arrow */
function extentOf(arrow) {
  const known = extents.get(arrow);
  if (known) return known;
  const points = [...pathOf(arrow).matchAll(POINT)].map(([, x, y]) =>
    boxAt([Number(x), Number(y)]),
  );
  const extent = grown(union(points), ARROW_MARGIN);
  extents.set(arrow, extent);
  return extent;
}

/** @param {ShownArrow} arrow @param {Box} area */
export function reaches(arrow, area) {
  return overlaps(area, extentOf(arrow.element));
}

/** Whether an arrow has no finding and no change to show. @param {ShownArrow} arrow */
export function isPlain(arrow) {
  return arrow.element.classList.length === 1;
}

/** The lines of many arrows as one path, if there are any, for a view too distant to tell them apart.
 * @param {ShownArrow[]} arrows */
export function mergedLines(arrows) {
  const d = arrows.map((arrow) => pathOf(arrow.element)).join("");
  return d ? [svg("path", { class: "line merged", d })] : [];
}
