// The live page: the viewer, fed by the server, with editing.

import { addCommands, commandButton } from "./base/commands.js";
import { dismissToast } from "./base/controls.js";
import { changing } from "./edit/edit-commands.js";
import { startForm } from "./edit/form.js";
import { startHandle } from "./edit/handle.js";
import { dragNode } from "./edit/moving.js";
import { askForLabel, askForNode } from "./edit/naming.js";
import { withEdits } from "./edit/pending.js";
import { startTidying } from "./edit/tidying.js";
import { drawButton, editingNotes, selectionActions, startTools } from "./edit/tools.js";
import { canEdit } from "./edit/undoing.js";
import { startArrivals } from "./live/arrivals.js";
import { compare, compareControls } from "./live/comparing.js";
import { startConflicts } from "./live/conflict.js";
import { startDiagramList } from "./live/diagrams.js";
import { exportView } from "./live/exporting.js";
import { startFeed } from "./live/feed.js";
import { queue } from "./live/queue.js";
import { redrawButton } from "./live/redrawing.js";
import { newDiagram, startingButtons } from "./live/starting.js";
import { startStatus } from "./live/status.js";
import { extensions } from "./model/extensions.js";
import { Graph } from "./model/graph.js";
import { state, update, watch } from "./model/state.js";
import { startViewer } from "./viewer.js";

extensions.dragNode = dragNode;
extensions.drawButton = drawButton;
extensions.redrawButton = redrawButton;
extensions.selectionActions = selectionActions;
extensions.summary = editingNotes;
extensions.compareControls = compareControls;
extensions.barActions = () => [commandButton(exportView)];
extensions.emptyActions = () => {
  if (canEdit()) return [commandButton(changing.add, "Add the first node", "button primary")];
  return state.name || state.isOffline ? [] : startingButtons();
};
extensions.doubleClick = (id, point) => {
  if (!canEdit()) return;
  const node = id === null ? undefined : state.graph?.nodes.get(id);
  if (node) askForLabel(node);
  else askForNode(point);
};

update({ isLive: true });
watch(["picture", "pending"], () => {
  update({ graph: state.picture && new Graph(withEdits(state.picture, state.pending)) });
});
watch(["listing"], () => {
  if (state.listing) queue.restore(state.listing.repositoryId);
});
// A message may offer to undo an edit of the diagram that is being left.
watch(["name"], dismissToast);
startViewer();
addCommands("Understand", { compare });
addCommands("The page", { exportView });
addCommands("Change", { ...changing, newDiagram });
startFeed();
startDiagramList();
startStatus();
startConflicts();
startTools();
startHandle();
startForm();
startTidying();
startArrivals();
