// Copies of what is lit, on a sheet above the faded picture. Selecting thus restyles no other element.

/** @import { LitArrow } from "../model/lighting.js" */
/** @import { Scene } from "./scene.js" */
import { byId, svg } from "../base/dom.js";
import { grown, rectangle } from "../base/geometry.js";
import { extensions } from "../model/extensions.js";
import { Lighting } from "../model/lighting.js";
import { selectedFinding, selectedNodes } from "../model/selection.js";
import { state, watch } from "../model/state.js";
import { camera } from "./camera.js";
import { addSheet } from "./drawing.js";
import { endsKey, parseSvg } from "./painted.js";
import { copyOf } from "./sketches.js";

// More than this are left straight, since routing them would keep the server from other work.
const MOST_ROUTED = 150;

const spotlight = svg("g");
/** Routes for edges that a scene does not draw. Null until the answer is in.
 * @type {WeakMap<Scene, Map<string, Element | null>>} */
const routesByScene = new WeakMap();

export function startSpotlight() {
  addSheet("lit", [spotlight]);
  watch(["scene", "selection", "focus"], draw);
  // From afar, a lit arrow keeps its width on the screen.
  camera.onPaint.push(() => byId("lit").classList.toggle("far", camera.zoom < 1));
}

function draw() {
  const scene = state.scene;
  if (!scene) {
    spotlight.replaceChildren();
    return;
  }
  const lighting = new Lighting(scene);
  const routes = routesByScene.get(scene) ?? new Map();
  routesByScene.set(scene, routes);
  const frames = svg("g", { class: "containers" });
  const arrows = svg("g", { class: "arrows" });
  const boxes = svg("g", { class: "boxes" });
  const notes = svg("g", { class: "notes" });
  for (const id of lighting.fade ? lighting.nodes : []) {
    const shape = scene.shapes.get(id);
    if (shape) (shape.isFrame ? frames : boxes).append(copyOf(shape.element));
  }
  for (const [key, lit] of lighting.arrows) {
    const shown = scene.arrows.get(key);
    const arrow = copyOf(shown?.element ?? routes.get(key) ?? scene.sketch(lit));
    arrow.classList.add(lit.role);
    arrow.setAttribute("data-lit-from", lit.from);
    arrow.setAttribute("data-lit-to", lit.to);
    arrows.append(arrow);
    if (shown?.label) notes.append(copyOf(shown.label));
  }
  spotlight.replaceChildren(frames, arrows, boxes, notes, rings(scene));
  byId("canvas").dataset.fade = lighting.fade;
  askForRoutes(scene, lighting.arrows, routes);
}

/** @param {Scene} scene */
function rings(scene) {
  const ids = [...selectedNodes().map((node) => node.id), ...(selectedFinding()?.nodes ?? [])];
  const ring = (/** @type {string} */ id) => {
    const box = grown(scene.boxOf(id), 3);
    return svg("rect", { class: "ring", ...rectangle(box), rx: 9, "data-selected": id });
  };
  return svg("g", {}, ids.filter((id) => scene.graph.nodes.has(id)).map(ring));
}

/** @param {Scene} scene @param {Map<string, LitArrow>} lit @param {Map<string, Element | null>} routes */
async function askForRoutes(scene, lit, routes) {
  const missing = [...lit].filter(([key]) => !scene.arrows.has(key) && !routes.has(key));
  if (missing.length === 0 || missing.length > MOST_ROUTED || scene.displaced.size > 0) return;
  for (const [key] of missing) routes.set(key, null);
  const text = await extensions.route?.(missing.map(([, arrow]) => arrow));
  if (!text) return;
  for (const arrow of parseSvg(text).querySelectorAll(".arrow")) routes.set(endsKey(arrow), arrow);
  if (state.scene === scene) draw();
}
