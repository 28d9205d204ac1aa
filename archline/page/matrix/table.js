// The dependency matrix as data. Its rows are its columns, and a row uses a column.

/** @import { Edge } from "../base/types.js" */
/** @import { Graph } from "../model/graph.js" */
import { addTo } from "../model/graph.js";

// A larger graph starts with its containers closed.
const MOST_NODES_OPEN = 30;

export class Table {
  /** Only the cells that hold edges. @type {Map<number, Edge[]>} */
  #cells = new Map();

  /** @param {Graph} graph @param {string[]} flipped */
  constructor(graph, flipped) {
    const startsOpen = graph.nodes.size <= MOST_NODES_OPEN;
    this.graph = graph;
    this.isOpen = (/** @type {string} */ id) => startsOpen !== flipped.includes(id);
    this.rows = graph.rows(this.isOpen);
    /** The row of each node, or of the closed container that holds it. @type {Map<string, number>} */
    this.indexes = new Map();
    this.rows.forEach(({ node }, index) => {
      const ids = this.isOpen(node.id) ? [node.id] : graph.within(node.id);
      for (const id of ids) this.indexes.set(id, index);
    });
    for (const edge of graph.edges) {
      const row = this.indexes.get(edge.from) ?? 0;
      const column = this.indexes.get(edge.to) ?? 0;
      if (row !== column) addTo(this.#cells, row * this.rows.length + column, edge);
    }
  }

  /** @param {number} row @param {number} column */
  edgesAt(row, column) {
    return this.#cells.get(row * this.rows.length + column);
  }

  /** How many rows a row spans, with those of its members. @param {number} index */
  span(index) {
    let end = index + 1;
    while (this.rows[end]?.depth > this.rows[index].depth) end++;
    return end - index;
  }
}

/** A cell's number: its imports where they are known, or else its edges. @param {Edge[]} edges */
export function weightOf(edges) {
  return edges.reduce((sum, edge) => sum + Math.max(edge.importCount, 1), 0);
}
