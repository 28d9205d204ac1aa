// The bar at the top of the page.

import { commandButton } from "../base/commands.js";
import { choice } from "../base/controls.js";
import { byId, fill, html } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { linkTo } from "../model/address.js";
import { extensions } from "../model/extensions.js";
import { state, update, watch } from "../model/state.js";
import { diagramTitle } from "../panels/parts.js";
import { moving } from "./moving-commands.js";
import { general } from "./page-commands.js";

export function startBar() {
  watch(["name", "picture", "listing"], drawHeading);
  watch(["mode", "graph"], drawModes);
  watch(["theme", "graph"], drawActions);
}

function drawHeading() {
  const picture = state.picture;
  const name = picture?.name ?? state.name;
  const title = picture?.title || diagramTitle(name);
  const parent = state.isLive && picture?.levels.parent;
  document.title = title ? `${title} · archline` : "archline";
  fill(
    byId("heading"),
    commandButton(general.sidebar),
    parent && html("a", { class: "crumb", href: linkTo(parent) }, diagramTitle(parent)),
    html("h1", {}, title || "archline"),
    name !== title && html("span", { class: "path" }, name),
  );
}

function drawModes() {
  const isMatrix = state.mode === "matrix";
  const modes = html(
    "div",
    { class: "choices", role: "group", "aria-label": "View" },
    choice([icon("diagram"), "Picture"], !isMatrix, () => update({ mode: "picture" })),
    choice([icon("grid"), "Matrix"], isMatrix, () => update({ mode: "matrix" })),
  );
  fill(byId("modes"), state.graph && modes);
}

function drawActions() {
  fill(
    byId("bar-actions"),
    commandButton(moving.search, "Find", "button find"),
    commandButton(general.link),
    extensions.barActions?.() ?? [],
    commandButton({ ...general.theme, icon: state.theme === "dark" ? "sun" : "moon" }),
    commandButton(general.keys),
    commandButton(general.inspector),
  );
}
