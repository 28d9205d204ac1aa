// The one-file page: the viewer, on the picture that the file holds.

import { byId } from "./base/dom.js";
import { asPainted } from "./canvas/excerpt.js";
import { paintedOf } from "./canvas/painted.js";
import { Graph } from "./model/graph.js";
import { state, update } from "./model/state.js";
import { startViewer } from "./viewer.js";

const picture = asPainted(paintedOf(JSON.parse(byId("picture-data").textContent ?? "")));
const painted = paintedOf(picture);
const closedWhenRendered = [...painted.shapes.keys()].filter((id) => painted.isClosed(id));

startViewer();
update({
  picture,
  graph: new Graph(picture),
  closed: location.hash ? state.closed : closedWhenRendered,
});
