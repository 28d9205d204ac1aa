// What a drop would do, said beside the pointer.

import { byId, fill, html } from "../base/dom.js";

const AWAY = 16;

const hint = html("div", { id: "drop-hint", role: "status" });

/** @param {MouseEvent} event @param {string} tone @param {string} words @param {string | null} [reason] */
export function showHint(event, tone, words, reason) {
  if (!hint.isConnected) document.body.append(hint);
  hint.className = tone;
  if (hint.textContent !== words + (reason ?? "")) {
    fill(hint, html("b", {}, words), reason && html("p", {}, reason));
  }
  const left = Math.min(event.clientX + AWAY, window.innerWidth - hint.offsetWidth);
  const top = Math.min(event.clientY + AWAY, window.innerHeight - hint.offsetHeight);
  // Moved in any other way, it would have the picture beneath it painted again at each step.
  hint.style.translate = `${left}px ${top}px`;
}

export function hideHint() {
  hint.remove();
}

/** Fades the picture behind a drag, or restores it. @param {"moving" | "connecting" | ""} kind */
export function showDrag(kind) {
  byId("canvas").dataset.drag = kind;
  if (!kind) hideHint();
}
