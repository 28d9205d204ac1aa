// The little geometry that a drag needs. Layout and routing are the server's.

/** @import { Box, Point } from "./types.js" */

export const GRID = 10;
const HEAD_LENGTH = 9;
const HEAD_HALF_WIDTH = 4;

/** @param {number} value */
export function snapped(value) {
  return Math.round(value / GRID) * GRID;
}

/** @param {Box} box @returns {Point} */
export function centre([x, y, width, height]) {
  return [x + width / 2, y + height / 2];
}

/** @param {Box} box @param {Point} offset @returns {Box} */
export function shifted([x, y, width, height], [right, down]) {
  return [x + right, y + down, width, height];
}

/** @param {Box} box @param {number} margin @returns {Box} */
export function grown([x, y, width, height], margin) {
  return [x - margin, y - margin, width + 2 * margin, height + 2 * margin];
}

/** The smallest box round one or more boxes. @param {Box[]} boxes @returns {Box} */
export function union(boxes) {
  const left = Math.min(...boxes.map((box) => box[0]));
  const top = Math.min(...boxes.map((box) => box[1]));
  const right = Math.max(...boxes.map((box) => box[0] + box[2]));
  const bottom = Math.max(...boxes.map((box) => box[1] + box[3]));
  return [left, top, right - left, bottom - top];
}

/** @param {Point} point @returns {Box} */
export function boxAt([x, y]) {
  return [x, y, 0, 0];
}

/** @param {Box} outer @param {Box} inner */
export function encloses([x, y, width, height], inner) {
  const isWithinWidth = inner[0] >= x && inner[0] + inner[2] <= x + width;
  return isWithinWidth && inner[1] >= y && inner[1] + inner[3] <= y + height;
}

/** @param {Box} one @param {Box} other */
export function overlaps([x, y, width, height], other) {
  const sharesColumns = other[0] < x + width && x < other[0] + other[2];
  return sharesColumns && other[1] < y + height && y < other[1] + other[3];
}

/** @param {Box} one @param {Box} other */
export function isSameBox(one, other) {
  return one.every((value, index) => value === other[index]);
}

/** The attributes of an SVG rect. @param {Box} box */
export function rectangle([x, y, width, height]) {
  return { x, y, width, height };
}

/** Where the line from a box's centre towards a point leaves it.
 * @param {Box} box @param {Point} towards @returns {Point} */
function exitPoint(box, towards) {
  const [x, y] = centre(box);
  const across = towards[0] - x;
  const down = towards[1] - y;
  const share = Math.min(box[2] / 2 / Math.abs(across) || 0, box[3] / 2 / Math.abs(down) || 0, 1);
  return [x + across * share, y + down * share];
}

/** The path data of a straight arrow between two boxes. @param {Box} from @param {Box} to */
export function straightArrow(from, to) {
  const start = exitPoint(from, centre(to));
  const tip = exitPoint(to, centre(from));
  const angle = Math.atan2(tip[1] - start[1], tip[0] - start[0]);
  /** @param {number} back @param {number} aside */
  const nearTip = (back, aside) => {
    const x = tip[0] - back * Math.cos(angle) - aside * Math.sin(angle);
    const y = tip[1] - back * Math.sin(angle) + aside * Math.cos(angle);
    return `${x.toFixed(1)} ${y.toFixed(1)}`;
  };
  const left = nearTip(HEAD_LENGTH, HEAD_HALF_WIDTH);
  const right = nearTip(HEAD_LENGTH, -HEAD_HALF_WIDTH);
  return {
    line: `M${start[0].toFixed(1)} ${start[1].toFixed(1)}L${nearTip(HEAD_LENGTH, 0)}`,
    head: `M${nearTip(0, 0)}L${left}L${right}Z`,
  };
}
