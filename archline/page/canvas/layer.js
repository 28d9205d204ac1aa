// A group of SVG elements that is patched in place, so that a new picture touches only what changed.

import { svg } from "../base/dom.js";

export class Layer {
  /** @param {string} className */
  constructor(className) {
    this.group = svg("g", { class: className });
  }

  /** @param {Element[]} elements In the order of painting. */
  show(elements) {
    const wanted = new Set(elements);
    for (const old of [...this.group.children]) {
      if (!wanted.has(old)) old.remove();
    }
    let next = this.group.firstChild;
    for (const element of wanted) {
      if (element === next) next = element.nextSibling;
      else this.group.insertBefore(element, next);
    }
  }
}
