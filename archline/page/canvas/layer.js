// A group of SVG elements that is patched by key, so that a new picture touches only what changed.

import { svg } from "../base/dom.js";

export class Layer {
  /** @type {Map<string | number, Element>} */
  #shown = new Map();

  /** @param {string} className */
  constructor(className) {
    this.group = svg("g", { class: className });
  }

  /** @param {Iterable<[string | number, Element]>} elements In the order of painting. */
  show(elements) {
    const wanted = new Map(elements);
    for (const [key, old] of this.#shown) {
      const element = wanted.get(key) ?? null;
      if (old === element || old.isEqualNode(element)) wanted.set(key, old);
      else old.remove();
    }
    let next = this.group.firstChild;
    for (const element of wanted.values()) {
      if (element === next) next = element.nextSibling;
      else this.group.insertBefore(element, next);
    }
    this.#shown = wanted;
  }
}
