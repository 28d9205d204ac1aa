// The commands that move the camera and the selection.

/** @import { Command } from "../base/commands.js" */
import { camera } from "../canvas/camera.js";
import { DIRECTIONS, fitAll, goToNode, reveal, stepSelection } from "../canvas/navigation.js";
import { selectedNode, selectNodes, toggleSelected } from "../model/selection.js";
import { state, update } from "../model/state.js";
import { pickNode } from "./picker.js";

const ZOOM_STEP = 1.3;
const PAN_PIXELS = 120;

const hasGraph = () => state.graph !== null;
const hasPicture = () => hasGraph() && state.mode === "picture";

function search() {
  pickNode({
    title: "Find a node",
    hint: "Enter goes to it. Shift+Enter adds it to the selection.",
    choose(id, withShift) {
      if (withShift) toggleSelected(id);
      else selectNodes([id]);
      reveal([id]);
    },
  });
}

function clear() {
  const { nodes, arrow, finding } = state.selection;
  const isOnlyFocused = nodes.length === 1 && nodes[0] === state.focus?.id;
  if (!isOnlyFocused && (nodes.length > 0 || arrow || finding)) selectNodes([]);
  else update({ focus: null, selection: { nodes: [] } });
}

/** @satisfies {Record<string, Command>} */
export const moving = {
  search: {
    label: "Find a node",
    keys: ["/", "Ctrl+K"],
    icon: "search",
    when: hasGraph,
    run: search,
  },
  step: {
    label: "Select the next box",
    keys: Object.keys(DIRECTIONS),
    keysShown: "Arrows",
    when: hasPicture,
    run: (key) => stepSelection(DIRECTIONS[key]),
  },
  pan: {
    label: "Pan",
    keys: Object.keys(DIRECTIONS).map((key) => `Ctrl+${key}`),
    keysShown: "Ctrl+Arrows",
    when: hasPicture,
    run(key) {
      const [right, down] = DIRECTIONS[key.replace("Ctrl+", "")];
      camera.pan(right * PAN_PIXELS, down * PAN_PIXELS);
    },
  },
  parent: {
    label: "Select the container",
    keys: ["^"],
    when: () => typeof selectedNode()?.parent === "string",
    run: () => goToNode(selectedNode()?.parent ?? ""),
  },
  selectAll: {
    label: "Select all",
    keys: ["Ctrl+A"],
    when: hasPicture,
    run: () => selectNodes(state.graph?.members(null).map((node) => node.id) ?? []),
  },
  clear: { label: "Clear the selection or focus", keys: ["Escape"], run: clear },
  zoomIn: { label: "Zoom in", keys: ["+", "="], icon: "plus", run: () => camera.zoomBy(ZOOM_STEP) },
  zoomOut: {
    label: "Zoom out",
    keys: ["-"],
    icon: "minus",
    run: () => camera.zoomBy(1 / ZOOM_STEP),
  },
  fullSize: { label: "Zoom to 100%", keys: ["1"], run: () => camera.zoomBy(1 / camera.zoom) },
  fit: { label: "Fit the picture", keys: ["F", "0"], icon: "fit", run: fitAll },
};
