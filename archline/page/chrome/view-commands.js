// The commands that change what is seen, and never the diagram.

/** @import { Command } from "../base/commands.js" */
import { toast } from "../base/controls.js";
import { camera } from "../canvas/camera.js";
import {
  DIRECTIONS,
  fitAll,
  focusOn,
  goToFinding,
  goToNode,
  reveal,
  stepSelection,
  toggleClosed,
} from "../canvas/navigation.js";
import { selectedFinding, selectedNode, selectNodes, toggleSelected } from "../model/selection.js";
import { state, update } from "../model/state.js";
import { showKeys } from "./key-sheet.js";
import { pickNode } from "./picker.js";
import { switchTheme } from "./theme.js";

const ZOOM_STEP = 1.3;
const PAN_PIXELS = 120;

const hasGraph = () => state.graph !== null;
const hasPicture = () => hasGraph() && state.mode === "picture";
const hasOneNode = () => selectedNode() !== null;
const selectedId = () => selectedNode()?.id ?? "";

/** The containers that have members. */
function containerIds() {
  const nodes = state.graph?.picture.nodes ?? [];
  return nodes.map((node) => node.id).filter((id) => state.graph?.members(id).length);
}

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

/** Asking for the same focus again goes all the way. @param {"uses" | "usedBy"} kind */
function focusOnSelected(kind) {
  const focus = state.focus;
  const id = selectedId();
  focusOn({ kind, id, deep: focus?.kind === kind && focus.id === id && !focus.deep });
}

function askForPaths() {
  const [id, second] = state.selection.nodes;
  const show = (/** @type {string} */ to) => focusOn({ kind: "paths", id, to });
  if (second !== undefined) show(second);
  else {
    const title = `Paths from ${state.graph?.label(id)} to…`;
    pickNode({ title, admits: (node) => node.id !== id, choose: show });
  }
}

/** @param {string} key */
function stepFinding(key) {
  const findings = state.graph?.picture.findings ?? [];
  const current = selectedFinding();
  const step = key === "[" ? findings.length - 1 : 1;
  const index = current ? (findings.indexOf(current) + step) % findings.length : 0;
  goToFinding(findings[index]);
}

function clear() {
  const { nodes, arrow, finding } = state.selection;
  const isOnlyFocused = nodes.length === 1 && nodes[0] === state.focus?.id;
  if (!isOnlyFocused && (nodes.length > 0 || arrow || finding)) selectNodes([]);
  else update({ focus: null, selection: { nodes: [] } });
}

/** A dense graph switches between its overview and every edge. */
function switchEdges() {
  update({ edges: state.edges === "all" ? "auto" : "all" });
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    toast("Copied a link to this view.");
  } catch {
    toast("The browser refused to copy. The address bar has the link to this view.");
  }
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

/** @satisfies {Record<string, Command>} */
export const understanding = {
  uses: {
    label: "What it uses; again for all the way",
    keys: ["U"],
    icon: "arrow",
    when: hasOneNode,
    run: () => focusOnSelected("uses"),
  },
  usedBy: {
    label: "What uses it; again for all the way",
    keys: ["Shift+U"],
    icon: "back",
    when: hasOneNode,
    run: () => focusOnSelected("usedBy"),
  },
  paths: {
    label: "Paths to another node",
    keys: ["W"],
    icon: "path",
    when: () => [1, 2].includes(state.selection.nodes.length),
    run: askForPaths,
  },
  toggle: {
    label: "Close or open the container",
    keys: ["C"],
    when: () => hasOneNode() && Boolean(state.graph?.members(selectedId()).length),
    run: () => toggleClosed(selectedId()),
  },
  toggleAll: {
    label: "Close or open all containers",
    keys: ["Shift+C"],
    icon: "fold",
    when: () => containerIds().length > 0,
    run: () => update({ closed: state.closed.length > 0 ? [] : containerIds() }),
  },
  edges: {
    label: "Overview or all edges",
    keys: ["A"],
    when: () => Boolean(state.picture?.overview.dense),
    run: switchEdges,
  },
  matrix: {
    label: "Picture or matrix",
    keys: ["M"],
    when: hasGraph,
    run: () => update({ mode: state.mode === "matrix" ? "picture" : "matrix" }),
  },
  findings: {
    label: "Next or previous finding",
    keys: ["]", "["],
    keysShown: "] [",
    when: () => Boolean(state.graph?.picture.findings.length),
    run: stepFinding,
  },
};

/** @satisfies {Record<string, Command>} */
export const general = {
  link: { label: "Copy a link to this view", keys: ["L"], icon: "link", run: copyLink },
  theme: { label: "Light or dark", keys: ["D"], icon: "moon", run: switchTheme },
  sidebar: {
    label: "Show or hide the list",
    keys: [","],
    icon: "sidebar",
    run: () => document.body.classList.toggle("without-sidebar"),
  },
  inspector: {
    label: "Show or hide the inspector",
    keys: ["."],
    icon: "inspector",
    run: () => document.body.classList.toggle("without-inspector"),
  },
  keys: { label: "Keys", keys: ["?"], icon: "help", run: showKeys },
};
