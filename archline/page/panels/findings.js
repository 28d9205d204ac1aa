// The findings, as cards that lead to their places.

/** @import { Finding } from "../base/types.js" */
/** @import { Graph } from "../model/graph.js" */
/** @import { Panel } from "./parts.js" */
import { button } from "../base/controls.js";
import { html } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { placeName } from "../base/words.js";
import { goToFinding } from "../canvas/navigation.js";
import { extensions } from "../model/extensions.js";
import { toneOf } from "../model/graph.js";
import { selectedFinding } from "../model/selection.js";
import { edgeRow, listSection, note } from "./parts.js";

const FIRST_CARDS = 30;
const MOST_EDGES = 8;

/** Advice, with what it quotes in backticks as code. @param {string} words */
function withCommands(words) {
  const pieces = words.split(/`([^`]+)`/);
  return pieces.map((piece, index) => (index % 2 === 1 ? html("code", {}, piece) : piece));
}

/** @param {Graph} graph @param {Finding} finding */
function card(graph, finding) {
  const isCurrent = finding === selectedFinding();
  const edges = isCurrent ? graph.edgesAt(finding.edges).slice(0, MOST_EDGES) : [];
  const summary = [
    html("span", { class: "code" }, finding.code),
    html("span", { class: "message" }, finding.message),
    html("span", { class: "place" }, placeName(finding.file, finding.line)),
  ];
  return html(
    "div",
    { class: `finding ${toneOf([finding])}`, "aria-current": isCurrent && "true" },
    button(summary, () => goToFinding(finding), { class: "finding-summary" }),
    finding.reason && html("p", { class: "reason" }, finding.reason),
    finding.help &&
      (isCurrent || !finding.recorded) &&
      html("p", { class: "help" }, withCommands(finding.help)),
    edges.map((edge) => edgeRow(graph, edge)),
    finding.draw && extensions.drawButton?.([finding.draw]),
    finding.code === "PICTURE_STALE" && extensions.redrawButton?.(),
  );
}

/** @param {Graph} graph @param {string} heading @param {Finding[]} findings */
export function findingSection(graph, heading, findings, firstCards = 3) {
  const current = findings.indexOf(/** @type {Finding} */ (selectedFinding()));
  const shown = Math.max(firstCards, current + 1);
  return listSection(heading, findings, (finding) => card(graph, finding), shown);
}

/** @param {Graph} graph @returns {Panel} */
export function findingsPanel(graph) {
  const { findings, checked, checkFailure } = graph.picture;
  if (checkFailure) return { top: [notChecked(checkFailure)] };
  const withTone = (/** @type {string} */ tone) =>
    findings.filter((each) => toneOf([each]) === tone);
  const recorded = withTone("recorded");
  const drawable = findings.flatMap((finding) => finding.draw ?? []);
  const isClean = recorded.length === findings.length && checked !== false;
  return {
    top: [
      isClean && allClear(graph, recorded.length > 0),
      drawable.length > 1 && extensions.drawButton?.(drawable),
      findingSection(graph, "Errors", withTone("error"), FIRST_CARDS),
      findingSection(graph, "Warnings", withTone("warning"), FIRST_CARDS),
      findingSection(graph, "Recorded debt", recorded),
      recorded.length > 0 && note("Recorded debt is in the baseline, and blocks no commit."),
      checked === false && note("Checking the latest version…"),
    ],
  };
}

/** @param {string} cause */
export function notChecked(cause) {
  const words = [
    html("span", { class: "code" }, "NOT CHECKED"),
    html("span", { class: "message" }, `The check cannot run: ${cause}`),
  ];
  return html("div", { class: "finding error" }, html("div", { class: "finding-summary" }, words));
}

/** @param {Graph} graph @param {boolean} hasDebt */
function allClear(graph, hasDebt) {
  let words = "The drawing keeps its rules. It is not held to the code.";
  if (graph.picture.heldToCode) words = "The drawing, its rules and the code agree.";
  if (hasDebt) words = "There is nothing beyond the recorded debt.";
  const heading = html("h2", {}, hasDebt ? "No new findings" : "No findings");
  return html("div", { class: "all-clear" }, icon("check"), heading, note(words));
}
