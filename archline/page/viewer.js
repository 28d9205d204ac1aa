// Starts all that the live page and the one-file page share.

import { addCommands, listenForKeys } from "./base/commands.js";
import { camera } from "./canvas/camera.js";
import { startDrawing } from "./canvas/drawing.js";
import { startFarLabels } from "./canvas/far-labels.js";
import { startHistory } from "./canvas/history.js";
import { paintedOf } from "./canvas/painted.js";
import { startPointer } from "./canvas/pointer.js";
import { Scene } from "./canvas/scene.js";
import { startSpotlight } from "./canvas/spotlight.js";
import { startBar } from "./chrome/bar.js";
import { startEmpty } from "./chrome/empty.js";
import { startFloating } from "./chrome/floating.js";
import { moving } from "./chrome/moving-commands.js";
import { startOutline } from "./chrome/outline.js";
import { general } from "./chrome/page-commands.js";
import { startTheme } from "./chrome/theme.js";
import { understanding } from "./chrome/understanding-commands.js";
import { startMatrix } from "./matrix/view.js";
import { state, update, watch } from "./model/state.js";
import { startInspector } from "./panels/inspector.js";

// A narrower window starts without the list, so that the picture has room.
const LEAST_WIDTH_FOR_SIDEBAR = 1100;

export function startViewer() {
  watch(["graph", "closed", "edges"], () => {
    const { graph, picture, closed, edges } = state;
    const scene = graph && picture && new Scene(graph, paintedOf(picture), closed, edges === "all");
    update({ scene });
  });
  document.body.classList.toggle("without-sidebar", window.innerWidth < LEAST_WIDTH_FOR_SIDEBAR);
  addCommands("Move about", moving);
  addCommands("Understand", understanding);
  addCommands("The page", general);
  listenForKeys();
  startTheme();
  camera.start();
  // Before the drawing, so that the first picture is laid out once, at the size that it will have.
  startHistory();
  startDrawing();
  startSpotlight();
  startFarLabels();
  startPointer();
  startMatrix();
  startBar();
  startOutline();
  startFloating();
  startEmpty();
  startInspector();
}
