// The commands that show more or less of a diagram, and never change it.

/** @import { Command } from "../base/commands.js" */
import { focusOn, goToFinding, toggleClosed } from "../canvas/navigation.js";
import { selectedFinding, selectedNode } from "../model/selection.js";
import { state, update } from "../model/state.js";
import { pickNode } from "./picker.js";

const hasOneNode = () => selectedNode() !== null;
const selectedId = () => selectedNode()?.id ?? "";

/** The containers that have members. */
function containerIds() {
  const nodes = state.graph?.picture.nodes ?? [];
  return nodes.map((node) => node.id).filter((id) => state.graph?.members(id).length);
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

/** A dense graph switches between its overview and every edge. */
function switchEdges() {
  update({ edges: state.edges === "all" ? "auto" : "all" });
}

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
    when: () => state.graph !== null,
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
