// The SVG that the server painted, taken apart by what each element stands for.

/** @import { Picture } from "../base/types.js" */
import { pairKey } from "../model/graph.js";

/** @param {string} text */
export function parseSvg(text) {
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

/** The arrows in some SVG, by their ends. @param {Element} root */
export function arrowsIn(root) {
  /** @type {Map<string, Element>} */
  const arrows = new Map();
  for (const arrow of root.querySelectorAll("[data-from]")) {
    const from = arrow.getAttribute("data-from") ?? "";
    arrows.set(pairKey(from, arrow.getAttribute("data-to") ?? ""), arrow);
  }
  return arrows;
}

export class Painted {
  /** Boxes and containers. @type {Map<string, Element>} */
  shapes = new Map();
  /** @type {Map<string, Element>} */
  arrowLabels = new Map();
  /** Labels and panels that belong to no arrow. @type {Element[]} */
  notes = [];

  /** @param {Picture} picture */
  constructor(picture) {
    const root = parseSvg(picture.svg);
    this.picture = picture;
    this.nodes = new Map(picture.nodes.map((node) => [node.id, node]));
    this.arrows = arrowsIn(root);
    this.backdrop = [...root.querySelectorAll(".backdrop > *")];
    for (const shape of root.querySelectorAll("[data-id]")) {
      this.shapes.set(shape.getAttribute("data-id") ?? "", shape);
    }
    for (const note of root.querySelectorAll(".notes > *")) {
      const from = note.getAttribute("data-label-from");
      if (from === null) this.notes.push(note);
      else this.arrowLabels.set(pairKey(from, note.getAttribute("data-label-to") ?? ""), note);
    }
  }

  /** Whether its box hides members. An empty container looks closed too. @param {string} id */
  isClosed(id) {
    const looksClosed = this.shapes.get(id)?.classList.contains("closed");
    return Boolean(looksClosed && this.nodes.get(id)?.closedBox);
  }
}

/** @type {WeakMap<Picture, Painted>} */
const parsed = new WeakMap();

/** @param {Picture} picture */
export function paintedOf(picture) {
  const painted = parsed.get(picture) ?? new Painted(picture);
  parsed.set(picture, painted);
  return painted;
}
