// A ring that fades round each node that has just changed on disk, so that the change is noticed.

/** @import { Picture } from "../base/types.js" */
import { svg } from "../base/dom.js";
import { grown, rectangle } from "../base/geometry.js";
import { addSheet } from "../canvas/drawing.js";
import { state, watch } from "../model/state.js";

// More rings than this would point at nothing.
const MOST_RINGS = 20;

export function startArrivals() {
  const rings = svg("g");
  addSheet("arrivals", [rings]);
  rings.addEventListener("animationend", () => rings.replaceChildren());
  /** @type {Picture | null} */
  let before = null;
  let hadOwnEdits = false;
  watch(["picture", "pending"], () => {
    const { picture, scene, pending } = state;
    if (scene && picture && before && picture.rev !== before.rev && !hadOwnEdits) {
      const ids = changedIds(before, picture);
      const boxes = ids.length > MOST_RINGS ? [] : ids.map((id) => grown(scene.boxOf(id), 5));
      rings.replaceChildren(
        ...boxes.map((box) => svg("rect", { class: "ring changed", ...rectangle(box), rx: 11 })),
      );
    }
    before = picture;
    hadOwnEdits = pending.length > 0;
  });
}

/** @param {Picture} before @param {Picture} after */
function changedIds(before, after) {
  const records = new Map(before.nodes.map((node) => [node.id, JSON.stringify(node.record)]));
  const changed = after.nodes.filter(
    (node) => records.get(node.id) !== JSON.stringify(node.record),
  );
  return changed.map((node) => node.id);
}
