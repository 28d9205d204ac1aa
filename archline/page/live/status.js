// Whether all is saved, and if not, why.

import { button } from "../base/controls.js";
import { byId, fill, html } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { counted } from "../base/words.js";
import { state, watch } from "../model/state.js";
import { queue } from "./queue.js";

const HEADINGS = {
  broken: "The file is broken on disk.",
  gone: "The diagram is not there.",
  failed: "The server could not draw the diagram.",
};

export function startStatus() {
  watch(["queueTurn", "isOffline", "isMisdirected", "isTyping", "trouble", "picture"], () => {
    drawStatus();
    drawTrouble();
  });
  window.addEventListener("beforeunload", (event) => {
    if (queue.unsaved().length > 0 || state.isTyping) event.preventDefault();
  });
}

function drawStatus() {
  const unsaved = queue.unsaved();
  const isStuck = state.isOffline || unsaved.some((entry) => entry.obstacle || entry.dispute);
  const status = byId("save-status");
  const title = unsaved.map((entry) => entry.label).join("\n");
  if (unsaved.length > 0 && isStuck) {
    const words = counted(unsaved.length, "unsaved edit");
    fill(status, html("span", { class: "stuck", title }, icon("warning"), words));
  } else if (unsaved.length > 0) fill(status, html("span", {}, "Saving…"));
  else if (state.isTyping) fill(status, html("span", {}, "Enter saves"));
  else if (!state.picture) fill(status);
  else if (state.picture.editable)
    fill(status, html("span", { class: "saved" }, icon("check"), "Saved"));
  else fill(status, html("span", {}, icon("lock"), "Read-only"));
}

/** A heading and the cause, or null if all is well. */
function trouble() {
  const command = `archline serve --port ${location.port}`;
  if (state.isMisdirected) {
    const advice = `Run ${command} in ${state.listing?.repository} to carry on, or reload to see the other.`;
    return ["This address now serves another repository.", advice];
  }
  if (state.isOffline) return ["The server has gone.", `Run ${command}, and this page carries on.`];
  if (state.trouble) return [HEADINGS[state.trouble.kind], state.trouble.words];
  const obstacle = queue.unsaved().find((entry) => entry.obstacle)?.obstacle;
  return obstacle ? ["An edit cannot be saved yet.", obstacle] : null;
}

function drawTrouble() {
  const [heading, cause] = trouble() ?? [];
  if (!heading) {
    fill(byId("trouble"));
    return;
  }
  const unsaved = queue.unsaved();
  const discard = () => {
    for (const entry of unsaved) queue.remove(entry, "dropped");
  };
  const isOld = state.picture && (state.isOffline || state.trouble);
  const labels = unsaved.map((entry) => entry.label).join("; ");
  const words = html(
    "div",
    {},
    html("b", {}, heading),
    isOld && " This is the last good picture.",
    html("p", { class: "cause" }, cause),
    unsaved.length > 0 && html("p", { class: "kept" }, `Kept until it can be saved: ${labels}`),
  );
  fill(byId("trouble"), icon("warning"), words, unsaved.length > 0 && button("Discard", discard));
}
