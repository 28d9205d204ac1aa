// Keeps the URL's hash and the view in step, so that any view can be linked to, and Back works.

import { centre } from "../base/geometry.js";
import { hashOf, readHash, stepParameters } from "../model/address.js";
import { state, update, watch } from "../model/state.js";
import { camera } from "./camera.js";
import { reveal } from "./navigation.js";

/** Where the link asks to look, until its picture is there. @type {number[] | null} */
let askedViewpoint = null;
let isCameraPlaced = false;
let lastStep = "";

export function startHistory() {
  readAddress();
  window.addEventListener("popstate", readAddress);
  watch(["scene"], placeCamera);
  watch(
    ["name", "mode", "closed", "flipped", "edges", "since", "focus", "selection", "tab"],
    writeAddress,
  );
  camera.onRest.push(writeAddress);
}

/** Opens a link in place of the present one, so that Back does not return here. @param {string} hash */
export function redirect(hash) {
  history.replaceState(null, "", hash);
  readAddress();
}

function readAddress() {
  const { view, viewpoint } = readHash(location.hash);
  // The one-file page has one diagram, whatever the link says.
  if (!state.isLive) view.name = "";
  askedViewpoint = viewpoint;
  isCameraPlaced = false;
  lastStep = stepParameters(view).toString();
  if (view.name === state.name) update(view);
  else update({ ...view, picture: null, pending: [], trouble: null, unfolded: {} });
  placeCamera();
}

/** A picture moves the camera only when it is opened. Later ones leave the view alone. */
function placeCamera() {
  if (isCameraPlaced || !state.scene) return;
  isCameraPlaced = true;
  if (askedViewpoint) {
    const [x, y, zoom] = askedViewpoint;
    camera.lookAt([x, y], zoom);
    return;
  }
  camera.open(state.scene.bounds());
  reveal(state.selection.nodes);
}

function writeAddress() {
  if (!isCameraPlaced) return;
  const viewpoint = [...centre(camera.view()).map(Math.round), Number(camera.zoom.toPrecision(3))];
  const hash = hashOf(state, viewpoint);
  const step = stepParameters(state).toString();
  try {
    if (step !== lastStep) history.pushState(null, "", hash);
    else if (hash !== location.hash) history.replaceState(null, "", hash);
    lastStep = step;
  } catch {
    // Some browsers refuse when the address changes very often. The next change catches up.
  }
}
