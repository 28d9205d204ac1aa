// A picture's nodes, edges and findings, indexed.

/** @import { Edge, Finding, GraphNode, Picture } from "../base/types.js" */

/** @param {string} from @param {string} to */
export function pairKey(from, to) {
  return `${from.length} ${from} ${to}`;
}

/** What names a finding from one picture to the next. @param {Finding} finding */
export function findingKey(finding) {
  return `${finding.code} ${finding.file}:${finding.line} ${finding.message}`;
}

/** The class that shows the worst of some findings, or "". @param {Finding[]} findings */
export function toneOf(findings) {
  const open = findings.filter((finding) => !finding.recorded);
  if (open.some((finding) => finding.severity === "error")) return "error";
  if (open.length > 0) return "warning";
  return findings.length > 0 ? "recorded" : "";
}

/** @template Key, Value @param {Map<Key, Value[]>} table @param {Key} key @param {Value} value */
export function addTo(table, key, value) {
  const values = table.get(key);
  if (values) values.push(value);
  else table.set(key, [value]);
}

export class Graph {
  /** @type {Map<string | null, GraphNode[]>} */
  #members = new Map();
  /** @type {Map<string, Edge[]>} */
  #leaving = new Map();
  /** @type {Map<string, Edge[]>} */
  #arriving = new Map();
  /** @type {Map<string | Edge, Finding[]>} */
  #findings = new Map();
  /** @type {Map<string, GraphNode[]>} */
  #labelled = new Map();

  /** @param {Picture} picture */
  constructor(picture) {
    this.picture = picture;
    this.nodes = new Map(picture.nodes.map((node) => [node.id, node]));
    this.edges = picture.edges.filter((edge) => this.#exists(edge));
    for (const node of picture.nodes) {
      addTo(this.#members, this.parentOf(node.id), node);
      addTo(this.#labelled, node.label, node);
    }
    for (const edge of this.edges) {
      addTo(this.#leaving, edge.from, edge);
      addTo(this.#arriving, edge.to, edge);
    }
    for (const finding of picture.findings) {
      for (const id of finding.nodes) addTo(this.#findings, id, finding);
      for (const edge of this.edgesAt(finding.edges)) addTo(this.#findings, edge, finding);
    }
  }

  /** @param {Edge} edge */
  #exists(edge) {
    return !edge.deleted && this.nodes.has(edge.from) && this.nodes.has(edge.to);
  }

  /** @param {number[]} indexes */
  edgesAt(indexes) {
    return indexes.map((index) => this.picture.edges[index]).filter((edge) => this.#exists(edge));
  }

  /** A node's label, with its container's where another node has the same. @param {string} id */
  label(id) {
    const node = this.nodes.get(id);
    if (!node?.label) return id;
    const parent = node.parent === null ? undefined : this.nodes.get(node.parent);
    const isShared = (this.#labelled.get(node.label)?.length ?? 0) > 1;
    return isShared && parent ? `${parent.label} / ${node.label}` : node.label;
  }

  /** @param {string} id */
  parentOf(id) {
    const parent = this.nodes.get(id)?.parent ?? null;
    return parent !== null && this.nodes.has(parent) ? parent : null;
  }

  /** @param {string | null} id Null for the top level. */
  members(id) {
    return this.#members.get(id) ?? [];
  }

  /** The containers round a node, innermost first. @param {string} id */
  ancestors(id) {
    /** @type {string[]} */
    const found = [];
    let parent = this.parentOf(id);
    while (parent !== null && !found.includes(parent)) {
      found.push(parent);
      parent = this.parentOf(parent);
    }
    return found;
  }

  /** Some nodes and all that they contain. @param {string[]} ids */
  within(...ids) {
    const found = new Set(ids);
    for (const id of found) {
      for (const member of this.members(id)) found.add(member.id);
    }
    return found;
  }

  /** The edges out of a node, or into it. @param {string} id @param {"uses" | "usedBy"} way */
  edgesOf(id, way) {
    const table = way === "uses" ? this.#leaving : this.#arriving;
    return table.get(id) ?? [];
  }

  /** The same, for a node with all that it contains.
   * @param {string} id @param {"uses" | "usedBy"} way */
  crossing(id, way) {
    const inside = this.within(id);
    const edges = [...inside].flatMap((each) => this.edgesOf(each, way));
    return edges.filter((edge) => !inside.has(edge.from) || !inside.has(edge.to));
  }

  /** The edges from one node or its members to another or its members.
   * @param {string} from @param {string} to */
  between(from, to) {
    const targets = this.within(to);
    if (targets.has(from) || this.ancestors(to).includes(from)) {
      return this.edgesOf(from, "uses").filter((edge) => edge.to === to);
    }
    return this.crossing(from, "uses").filter((edge) => targets.has(edge.to));
  }

  /** @param {(string | Edge)[]} subjects Ids of nodes, and edges. */
  findingsOn(subjects) {
    return [...new Set(subjects.flatMap((subject) => this.#findings.get(subject) ?? []))];
  }

  /** The nodes from the top down, less those inside a container that is not open.
   * @param {(id: string) => boolean} isOpen */
  rows(isOpen) {
    /** @type {{node: GraphNode, depth: number}[]} */
    const rows = [];
    /** @param {string | null} parent @param {number} depth */
    const visit = (parent, depth) => {
      for (const node of this.members(parent)) {
        rows.push({ node, depth });
        if (isOpen(node.id)) visit(node.id, depth + 1);
      }
    };
    visit(null, 0);
    return rows;
  }
}
