// Bringing the diagram's committed picture up to date.

import { button, toast } from "../base/controls.js";
import { state } from "../model/state.js";
import { ask } from "./api.js";

async function redraw() {
  const { ok, body } = await ask("redraw", { name: state.name });
  if (ok) toast(`Redrew ${body.path}.`);
  else toast(body.error, { isError: true });
}

export function redrawButton() {
  return button("Redraw the picture", redraw, { class: "button draw" });
}
