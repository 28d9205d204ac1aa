// The SVG that the server painted, taken apart by what each element stands for.

/** @import { Picture } from "../base/types.js" */
import { pairKey } from "../model/graph.js";

/** @param {string} text */
export function parseSvg(text) {
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

/** An arrow's key, or with the prefix "data-label-" that of a label's arrow. @param {Element} element */
export function endsKey(element, prefix = "data-") {
  const from = element.getAttribute(`${prefix}from`) ?? "";
  return pairKey(from, element.getAttribute(`${prefix}to`) ?? "");
}

/**
 * The groups of some SVG that hold no other group, by their markup. Each box and arrow is one.
 * Parsing 2,000 boxes would stall a drag, so those that are `known` are taken from there.
 * @param {string} text @param {Map<string, Element>} known
 */
function innermostGroups(text, known) {
  const pieces = text.split("</g>").filter((piece) => piece.includes("<g "));
  const markups = pieces.map((piece) => `${piece.slice(piece.lastIndexOf("<g "))}</g>`);
  const unknown = markups.filter((markup) => !known.has(markup));
  const root = parseSvg(`<svg xmlns="http://www.w3.org/2000/svg">${unknown.join("")}</svg>`);
  const parsed = [...root.children].values();
  /** @type {Map<string, Element>} */
  const groups = new Map();
  for (const markup of markups) {
    const group = known.get(markup) ?? parsed.next().value;
    if (group) groups.set(markup, group);
  }
  return groups;
}

export class Painted {
  /** Boxes and containers. @type {Map<string, Element>} */
  shapes = new Map();
  /** @type {Map<string, Element>} */
  arrows = new Map();
  /** @type {Map<string, Element>} */
  arrowLabels = new Map();
  /** Lanes and regions. @type {Element[]} */
  backdrop = [];
  /** Labels and panels that belong to no arrow. @type {Element[]} */
  notes = [];
  /** All of those, by their markup. @type {Map<string, Element>} */
  groups = new Map();

  /** @param {Picture} picture @param {Painted | null} previous */
  constructor(picture, previous) {
    this.picture = picture;
    this.nodes = new Map(picture.nodes.map((node) => [node.id, node]));
    this.groups = innermostGroups(picture.svg, previous?.groups ?? new Map());
    for (const group of this.groups.values()) {
      const id = group.getAttribute("data-id");
      if (id !== null) this.shapes.set(id, group);
      else if (group.hasAttribute("data-from")) this.arrows.set(endsKey(group), group);
      else if (group.matches(".arrow-label"))
        this.arrowLabels.set(endsKey(group, "data-label-"), group);
      else if (group.matches(".lane, .region")) this.backdrop.push(group);
      else if (group.hasChildNodes()) this.notes.push(group);
    }
  }

  /** Whether its box hides members. An empty container looks closed too. @param {string} id */
  isClosed(id) {
    const looksClosed = this.shapes.get(id)?.classList.contains("closed");
    return Boolean(looksClosed && this.nodes.get(id)?.closedBox);
  }
}

/** @type {Painted | null} */
let latest = null;

/** @param {Picture} picture */
export function paintedOf(picture) {
  if (latest?.picture !== picture) latest = new Painted(picture, latest);
  return latest;
}
