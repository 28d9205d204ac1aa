// A picture as it will be once the server has the user's edits, so that they show at once.
// It is only a likeness: the server's next picture replaces it.

/** @import { Box, Edge, Edit, Fields, GraphNode, Picture } from "../base/types.js" */
import { centre, shifted, union } from "../base/geometry.js";
import { Graph } from "../model/graph.js";

export const NEW_BOX = { width: 120, height: 40 };
const FRAME = { side: 20, top: 40 };

/** @param {Picture} picture @param {Edit[]} edits @returns {Picture} */
export function withEdits(picture, edits) {
  if (edits.length === 0) return picture;
  const draft = {
    ...picture,
    nodes: picture.nodes.map((node) => ({ ...node })),
    edges: picture.edges.map((edge) => ({ ...edge })),
    arrows: picture.arrows.map((arrow) => ({ ...arrow })),
  };
  /** @type {Set<string>} */
  const removed = new Set(); // by a run of edits, which then takes one pass over the graph
  for (const edit of edits) {
    if (edit.op === "removeNode") {
      removed.add(edit.id);
      continue;
    }
    removeNodes(draft, removed);
    removed.clear();
    apply(draft, edit);
  }
  removeNodes(draft, removed);
  fitFrames(new Graph(draft), new Graph(picture));
  return draft;
}

/** An undo or a tidy is not foreseen: only the server knows what it does.
 * @param {Picture} draft @param {Edit} edit */
function apply(draft, edit) {
  if (edit.op === "move") {
    for (const node of draft.nodes) {
      if (!Object.hasOwn(edit.positions, node.id)) continue;
      const [x, y] = edit.positions[node.id];
      node.box = [x, y, node.box[2], node.box[3]];
    }
  } else if (edit.op === "addNode") addNode(draft, edit.id, edit.fields);
  else if (edit.op === "renameNode") renameNode(draft, edit.id, edit.to);
  else if (edit.op === "setNode") {
    const node = draft.nodes.find((each) => each.id === edit.id);
    if (node) setNode(node, edit.set, edit.unset);
  } else if (edit.op === "addEdge") addEdge(draft, edit.from, edit.to, edit.fields);
  else if (edit.op === "setEdge" || edit.op === "removeEdge") {
    const where = JSON.stringify(edit.where);
    const edge = draft.edges.find((each) => !each.deleted && JSON.stringify(each.record) === where);
    if (edge && edit.op === "setEdge") edge.record = changed(edge.record, edit.set, edit.unset);
    else if (edge) edge.deleted = true;
  }
}

/** @param {Fields | null} record @param {Fields} set @param {string[]} unset */
function changed(record, set, unset) {
  const fields = Object.entries({ ...record, ...set });
  return Object.fromEntries(fields.filter(([key]) => !unset.includes(key)));
}

/** @param {GraphNode} node @param {Fields} set @param {string[]} unset */
function setNode(node, set, unset) {
  const record = changed(node.record, set, unset);
  const touches = (/** @type {string} */ key) => key in set || unset.includes(key);
  node.record = record;
  node.pinned = record.pinned === true;
  if (touches("label")) node.label = String(record.label ?? node.id);
  if (touches("parent")) node.parent = record.parent === undefined ? null : String(record.parent);
}

/** @param {Picture} draft @param {string} id @param {Fields} fields */
function addNode(draft, id, fields) {
  if (draft.nodes.some((node) => node.id === id)) return;
  /** @type {GraphNode} */
  const node = {
    id,
    label: id,
    kind: null,
    style: "",
    parent: null,
    container: fields.container === true,
    declared: true,
    pinned: false,
    stored: true,
    line: null,
    change: null,
    box: [Number(fields.x ?? 0), Number(fields.y ?? 0), NEW_BOX.width, NEW_BOX.height],
    closedBox: null,
    record: { id },
  };
  setNode(node, fields, []);
  draft.nodes.push(node);
}

/** @param {Picture} draft @param {Set<string>} ids */
function removeNodes(draft, ids) {
  if (ids.size === 0) return;
  const parents = new Map(draft.nodes.map((node) => [node.id, node.parent]));
  draft.nodes = draft.nodes.filter((node) => !ids.has(node.id));
  for (const node of draft.nodes) {
    // The count ends the walk in a loop of parents, which a pending edit may have made.
    for (let left = ids.size; left > 0 && node.parent !== null && ids.has(node.parent); left--)
      node.parent = parents.get(node.parent) ?? null;
  }
  for (const edge of draft.edges) edge.deleted ||= ids.has(edge.from) || ids.has(edge.to);
}

/** @param {Picture} draft @param {string} id @param {string} to */
function renameNode(draft, id, to) {
  for (const node of draft.nodes) {
    if (node.id === id) Object.assign(node, { id: to, record: { ...node.record, id: to } });
    if (node.parent === id) node.parent = to;
  }
  for (const ends of [...draft.edges, ...draft.arrows]) {
    if (ends.from === id) ends.from = to;
    if (ends.to === id) ends.to = to;
  }
}

/** @param {Picture} draft @param {string} from @param {string} to @param {Fields} fields */
function addEdge(draft, from, to, fields) {
  const record = { from, to, ...fields };
  const known = draft.edges.find((edge) => edge.from === from && edge.to === to && !edge.deleted);
  if (known && known.change !== "removed") {
    if (!known.drawn) Object.assign(known, { drawn: true, record });
    return;
  }
  /** @type {Edge} */
  const edge = {
    from,
    to,
    record,
    label: null,
    directed: true,
    drawn: true,
    line: null,
    change: null,
    importCount: 0,
    imports: [],
  };
  draft.arrows.push({ from, to, edges: [draft.edges.length] });
  draft.edges.push(edge);
}

/** Keeps each container round its members, with the margins that it had.
 * @param {Graph} graph @param {Graph} before */
function fitFrames(graph, before) {
  /** @param {GraphNode[]} nodes */
  const extent = (nodes) => union(nodes.map((node) => node.box));
  for (const { node } of graph.rows(() => true).reverse()) {
    const members = graph.members(node.id);
    if (members.length === 0) continue;
    const inner = extent(members);
    const formerMembers = before.members(node.id);
    const old = node.box;
    /** @type {Box} */
    let margins = [-FRAME.side, -FRAME.top, 2 * FRAME.side, FRAME.top + FRAME.side];
    if (formerMembers.length > 0) {
      const formerInner = extent(formerMembers);
      margins = /** @type {Box} */ (old.map((value, index) => value - formerInner[index]));
    }
    node.box = /** @type {Box} */ (inner.map((value, index) => value + margins[index]));
    const [x, y] = centre(node.box);
    const [oldX, oldY] = centre(old);
    node.closedBox &&= shifted(node.closedBox, [x - oldX, y - oldY]);
  }
}
