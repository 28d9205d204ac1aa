// Drawing an edge, with the matrix's verdict shown before it is drawn.

/** @import { Ends, GraphNode } from "../base/types.js" */
/** @import { Scene } from "../canvas/scene.js" */
/** @import { Basis } from "../live/entries.js" */
/** @import { Drag } from "../model/extensions.js" */
import { toast } from "../base/controls.js";
import { svg } from "../base/dom.js";
import { boxAt, grown, rectangle } from "../base/geometry.js";
import { counted } from "../base/words.js";
import { camera } from "../canvas/camera.js";
import { overlay } from "../canvas/drawing.js";
import { hitAt } from "../canvas/hits.js";
import { sketchArrow } from "../canvas/sketches.js";
import { pickNode } from "../chrome/picker.js";
import { ask } from "../live/api.js";
import { queue } from "../live/queue.js";
import { pairKey } from "../model/graph.js";
import { selectArrow } from "../model/selection.js";
import { state } from "../model/state.js";
import { hideHint, showDrag, showHint } from "./hint.js";
import { isInFile } from "./plans.js";
import { commit, undo } from "./undoing.js";

/** @typedef {{code: string, message: string, reason: string | null}} Objection */

/** What a new edge from a node would break, by its target. Null if the server cannot say.
 * @param {string} from @returns {Promise<Map<string, Objection> | null>} */
async function objectionsFrom(from) {
  const { ok, body } = await ask("verdicts", { name: state.name, from });
  return ok ? new Map(Object.entries(body.objections)) : null;
}

/** @param {Ends} ends */
export function isDrawn({ from, to }) {
  const edges = state.graph?.edgesOf(from, "uses") ?? [];
  return edges.some((edge) => edge.to === to && edge.drawn && edge.change !== "removed");
}

/** Draws those of some edges that are not there yet. @param {Ends[]} wanted */
export function drawEdges(wanted, basis = queue.basis) {
  const missing = wanted.filter((ends) => !isDrawn(ends));
  const distinct = [
    ...new Map(missing.map((ends) => [pairKey(ends.from, ends.to), ends])).values(),
  ];
  let words = counted(distinct.length, "edge");
  if (distinct.length === 1) words = `${distinct[0].from} → ${distinct[0].to}`;
  commit(
    `Draw ${words}`,
    distinct.map(({ from, to }) => ({ op: "addEdge", from, to, fields: {} })),
    basis,
  );
}

/** A forbidden edge is drawn all the same: the user may mean to change the rule next.
 * @param {string} from @param {string} to @param {Objection | undefined} objection @param {Basis} basis */
function connect(from, to, objection, basis) {
  const isNew = !isDrawn({ from, to });
  drawEdges([{ from, to }], basis);
  selectArrow(from, to);
  if (isNew && objection)
    toast(`Drawn, but ${objection.message}.`, { action: { label: "Undo", run: undo } });
}

/** Asks for the other end by name. @param {GraphNode} source */
export function askForTarget(source) {
  const from = source.id;
  const { graph } = state;
  const basis = queue.basis;
  /** @type {Map<string, Objection> | null} */
  let objections = null;
  // The list may have gained a node since it was opened.
  const basisFor = (/** @type {string} */ to) => (graph?.nodes.has(to) ? basis : queue.basis);
  const redraw = pickNode({
    title: `Draw an edge from ${source.label} to…`,
    admits: (node) => node.id !== from && isInFile(node) && !isDrawn({ from, to: node.id }),
    warning: (id) => objections?.get(id)?.message,
    choose: (to) => connect(from, to, objections?.get(to), basisFor(to)),
  });
  objectionsFrom(from).then((found) => {
    objections = found;
    redraw();
  });
}

/** @param {Ends} ends @param {Map<string, Objection> | null | undefined} objections Undefined until known. */
function verdictOn(ends, objections) {
  if (isDrawn(ends)) return { tone: "", words: "This edge is already drawn" };
  if (objections === undefined) return { tone: "", words: "Asking the rules…" };
  if (objections === null) return { tone: "", words: "The rules cannot be asked now" };
  const objection = objections.get(ends.to);
  if (!objection) return { tone: "added", words: "Allowed" };
  return { tone: "error", words: `Not allowed: ${objection.message}`, reason: objection.reason };
}

/** @param {Scene} scene @param {string} from @returns {Drag} */
export function dragEdge(scene, from) {
  /** @type {Map<string, Objection> | null | undefined} */
  let objections;
  /** @type {PointerEvent | null} */
  let latest = null;
  const basis = queue.basis;

  /** @param {PointerEvent} event */
  const targetAt = (event) => {
    const { shape, isOnBackground } = hitAt(scene, event);
    return shape && !isOnBackground && shape.node.id !== from && isInFile(shape.node)
      ? shape
      : null;
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    latest = event;
    const target = targetAt(event);
    if (!target) {
      overlay.replaceChildren(
        sketchArrow(scene.boxOf(from), boxAt(camera.pointAt(event)), "chosen"),
      );
      hideHint();
      return;
    }
    const { tone, words, reason } = verdictOn({ from, to: target.node.id }, objections);
    overlay.replaceChildren(
      svg("rect", { class: `ring ${tone}`, ...rectangle(grown(target.box, 3)), rx: 9 }),
      sketchArrow(scene.boxOf(from), target.box, tone || "chosen"),
    );
    showHint(event, tone, words, reason);
  };

  objectionsFrom(from).then((found) => {
    objections = found;
    if (latest) move(latest);
  });
  showDrag("connecting");
  return {
    move,
    drop(event) {
      const to = targetAt(event)?.node.id;
      if (to !== undefined) connect(from, to, objections?.get(to), basis);
    },
    end() {
      latest = null;
      overlay.replaceChildren();
      showDrag("");
    },
  };
}
