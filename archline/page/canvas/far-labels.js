// The names of containers, kept readable when the picture is too far away for its own text.

/** @import { Box } from "../base/types.js" */
/** @import { Shape } from "./scene.js" */
import { byId, fill, html, place } from "../base/dom.js";
import { overlaps } from "../base/geometry.js";
import { state, watch } from "../model/state.js";
import { camera } from "./camera.js";

const FAR_ZOOM = 0.5;
const LEAST_WIDTH = 36;
const MOST_LABELS = 80;
const LABEL_HEIGHT = 17;
const TITLE_BOTTOM = 34;
const CHARACTER_WIDTH = 6.5;

/** The largest first, since they win where two names would overlap. @type {Shape[]} */
let containers = [];

export function startFarLabels() {
  watch(["scene"], () => {
    const shapes = [...(state.scene?.shapes.values() ?? [])];
    containers = shapes.filter((shape) => shape.node.container);
    containers.sort((one, other) => other.node.box[2] - one.node.box[2]);
    draw();
  });
  camera.onMove.push(draw);
}

function draw() {
  /** @type {Box[]} */
  const taken = [];
  const labels = [];
  const view = camera.view();
  for (const { node, box } of camera.zoom < FAR_ZOOM ? containers : []) {
    const isTooSmall = node.box[2] * camera.zoom < LEAST_WIDTH;
    if (isTooSmall || labels.length === MOST_LABELS) break;
    if (!overlaps(view, box)) continue;
    const [x, y] = camera.onScreen(box);
    const left = Math.max(x, 0);
    // It ends where the painted title does, so that it covers none of the members.
    const top = y + TITLE_BOTTOM * camera.zoom - LABEL_HEIGHT;
    /** @type {Box} */
    const room = [left, top, node.label.length * CHARACTER_WIDTH + 12, LABEL_HEIGHT];
    if (taken.some((other) => overlaps(other, room))) continue;
    taken.push(room);
    labels.push(place(html("span", { "data-name-of": node.id }, node.label), { left, top }));
  }
  fill(byId("far-labels"), labels);
}
