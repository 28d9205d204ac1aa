// Which part of the picture is in view.
//
// Painting 2,000 boxes takes too long for one frame. So the stage is painted larger than the view,
// a pan or a zoom only transforms it, and it is painted afresh once the camera rests.

/** @import { Box, Point } from "../base/types.js" */
import { byId, place } from "../base/dom.js";
import { centre, encloses } from "../base/geometry.js";

const LEAST_ZOOM = 0.005;
const MOST_ZOOM = 4;
const MOST_FITTED_ZOOM = 1.25;
const COLUMN_ZOOM = 0.8;
const READABLE_ZOOM = 0.6;
const LEGIBLE_ZOOM = 0.45;
// The share of the view's size that is painted beyond each of its sides.
const OVERSCAN = 0.5;
const REST_MILLISECONDS = 120;
// Room for the controls that float over the picture.
const MARGIN = { across: 32, down: 64 };

class Camera {
  /** The point of the picture at the top left of the view. */
  x = 0;
  y = 0;
  zoom = 1;
  /** Called after each move. @type {(() => void)[]} */
  onMove = [];
  /** Called when `paintedArea` has changed. @type {(() => void)[]} */
  onPaint = [];
  /** Called when it has stopped moving. @type {(() => void)[]} */
  onRest = [];
  /** The part of the picture that the stage covers. @type {Box} */
  paintedArea = [0, 0, 0, 0];
  #painted = { x: 0, y: 0, zoom: 1 };
  #frame = new DOMRect();
  #timer = 0;

  start() {
    this.#frame = byId("main").getBoundingClientRect();
    new ResizeObserver(() => {
      this.#frame = byId("main").getBoundingClientRect();
      this.#moved();
      this.rest();
    }).observe(byId("main"));
  }

  /** The part of the picture that is in view. @returns {Box} */
  view() {
    return [this.x, this.y, this.#frame.width / this.zoom, this.#frame.height / this.zoom];
  }

  /** The point of the picture under the pointer. @param {MouseEvent} event @returns {Point} */
  pointAt(event) {
    const x = (event.clientX - this.#frame.left) / this.zoom;
    const y = (event.clientY - this.#frame.top) / this.zoom;
    return [this.x + x, this.y + y];
  }

  /** A box in pixels from the view's top left. @param {Box} box @returns {Box} */
  onScreen([x, y, width, height]) {
    const zoom = this.zoom;
    return [(x - this.x) * zoom, (y - this.y) * zoom, width * zoom, height * zoom];
  }

  /** @param {number} right @param {number} down In pixels. */
  pan(right, down) {
    this.x += right / this.zoom;
    this.y += down / this.zoom;
    this.#moved();
  }

  /** @param {number} factor @param {Point} fixed The point that stays where it is. */
  zoomBy(factor, fixed = centre(this.view())) {
    const zoom = allowed(this.zoom * factor);
    this.x = fixed[0] - ((fixed[0] - this.x) * this.zoom) / zoom;
    this.y = fixed[1] - ((fixed[1] - this.y) * this.zoom) / zoom;
    this.zoom = zoom;
    this.#moved();
  }

  /** @param {Point} point @param {number} zoom */
  lookAt([x, y], zoom) {
    this.zoom = allowed(zoom);
    this.x = x - this.#frame.width / 2 / this.zoom;
    this.y = y - this.#frame.height / 2 / this.zoom;
    this.#moved();
    this.rest();
  }

  /** @param {Box} box */
  fit(box) {
    this.lookAt(centre(box), Math.min(this.#zoomToFit(box), MOST_FITTED_ZOOM));
  }

  /** Fits the box, unless it is a column too long to read that way: then shows its top.
   * @param {Box} box */
  open(box) {
    const [x, y, width] = box;
    const zoom = Math.min(this.#zoomToFit([x, y, width, 1]), COLUMN_ZOOM);
    if (this.#zoomToFit(box) >= LEGIBLE_ZOOM || zoom < READABLE_ZOOM) this.fit(box);
    else this.lookAt([x + width / 2, y + (this.#frame.height / 2 - MARGIN.down) / zoom], zoom);
  }

  /** Moves only if the box is out of view or too small to read. @param {Box} box */
  reveal(box) {
    const fitting = this.#zoomToFit(box);
    const isReadable = this.zoom >= Math.min(READABLE_ZOOM, fitting * 0.7);
    if (isReadable && encloses(this.view(), box)) return;
    this.lookAt(centre(box), Math.min(fitting, isReadable ? this.zoom : 1));
  }

  /** @param {Box} box */
  #zoomToFit([, , width, height]) {
    const across = (this.#frame.width - 2 * MARGIN.across) / Math.max(width, 1);
    return Math.min(across, (this.#frame.height - 2 * MARGIN.down) / Math.max(height, 1));
  }

  #moved() {
    const painted = this.#painted;
    const right = (painted.x - this.x) * this.zoom;
    const down = (painted.y - this.y) * this.zoom;
    const scale = this.zoom / painted.zoom;
    byId("stage").style.transform = `translate(${right}px, ${down}px) scale(${scale})`;
    for (const listener of this.onMove) listener();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.rest(), REST_MILLISECONDS);
    const { width, height } = this.#frame;
    const showsBareEdge = Math.abs(right) > width * OVERSCAN || Math.abs(down) > height * OVERSCAN;
    if (scale === 1 && showsBareEdge) this.#paint();
  }

  rest() {
    clearTimeout(this.#timer);
    this.#paint();
    for (const listener of this.onRest) listener();
  }

  #paint() {
    const { x, y, zoom } = this;
    const left = -Math.round(this.#frame.width * OVERSCAN);
    const top = -Math.round(this.#frame.height * OVERSCAN);
    const width = Math.round(this.#frame.width) - 2 * left;
    const height = Math.round(this.#frame.height) - 2 * top;
    this.paintedArea = [x + left / zoom, y + top / zoom, width / zoom, height / zoom];
    const stage = byId("stage");
    stage.style.transform = "";
    for (const sheet of stage.querySelectorAll(".sheet")) {
      place(/** @type {HTMLElement} */ (sheet), { left, top, width, height });
      sheet.firstElementChild?.setAttribute("viewBox", this.paintedArea.join(" "));
    }
    this.#painted = { x, y, zoom };
    for (const listener of this.onPaint) listener();
  }
}

/** @param {number} zoom */
function allowed(zoom) {
  return Math.min(Math.max(zoom, LEAST_ZOOM), MOST_ZOOM);
}

export const camera = new Camera();
