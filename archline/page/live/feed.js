// Keeps the picture and the list of diagrams as they are on disk.

/** @import { Answer } from "./api.js" */
import { toast } from "../base/controls.js";
import { redirect } from "../canvas/history.js";
import { linkTo } from "../model/address.js";
import { extensions } from "../model/extensions.js";
import { state, update, watch } from "../model/state.js";
import { ask } from "./api.js";
import { queue } from "./queue.js";

const POLL_MILLISECONDS = 100;
// A server that was suspended neither answers nor refuses.
const PATIENCE_MILLISECONDS = 10000;

/** The request and the server's stamp for what is on show. */
let shown = { request: "", stamp: "" };
let latestStamp = "";
let listStamp = "";
let isFetching = false;

/** The diagram and the view, as the server is asked for them. */
export function pictureRequest() {
  const { name, closed, edges, since } = state;
  return { name, view: { closed, edges, since } };
}

export function startFeed() {
  extensions.route = async (arrows) => {
    const pairs = arrows.map(({ from, to }) => [from, to]);
    const answer = await ask("arrows", { ...pictureRequest(), pairs });
    return answer.ok ? answer.body.svg : null;
  };
  watch(["name", "closed", "edges", "since", "queueTurn"], refresh);
  watch(["name", "listing"], openFirstDiagram);
  // The stamps of a server that has gone say nothing about the one that takes its place.
  watch(["isOffline"], () => {
    if (!state.isOffline) return;
    shown = { request: "", stamp: "" };
    listStamp = "";
  });
  poll();
}

async function poll() {
  const name = state.name;
  const stampBefore = shown.stamp;
  const path = name ? `stamp?${new URLSearchParams({ name })}` : "stamp";
  const answer = await ask(path, undefined, AbortSignal.timeout(PATIENCE_MILLISECONDS));
  setTimeout(poll, POLL_MILLISECONDS);
  if (!answer.ok) return;
  // A picture that came meanwhile may be newer than this answer.
  if (name === state.name && stampBefore === shown.stamp) latestStamp = answer.body.stamp;
  queue.send();
  refresh();
  // The server would work on both at once, and the picture is what someone waits for.
  const canWait = isFetching && listStamp !== "";
  if (answer.body.listStamp !== listStamp && !canWait) refreshListing(answer.body.listStamp);
}

/** @param {string} stamp */
async function refreshListing(stamp) {
  listStamp = stamp;
  const answer = await ask("diagrams");
  if (answer.ok) update({ listing: answer.body });
  else if (answer.status === 0) listStamp = "";
  else if (!state.name) update({ trouble: { kind: "failed", words: answer.body.error } });
}

function openFirstDiagram() {
  const diagrams = state.listing?.diagrams ?? [];
  if (state.name || diagrams.length === 0) return;
  const tops = diagrams.filter((diagram) => !diagram.parent && !diagram.error);
  redirect(linkTo((tops.find((diagram) => diagram.editable) ?? tops[0] ?? diagrams[0]).name));
}

function isBehind() {
  const isOtherView = JSON.stringify(pictureRequest()) !== shown.request;
  const isBlank = !state.picture && !state.trouble;
  const lacksOwnEdit = queue.hasSaved(state.name) && !state.trouble;
  return isOtherView || isBlank || lacksOwnEdit || latestStamp !== shown.stamp;
}

async function refresh() {
  if (isFetching || queue.isSending || state.isOffline || !state.name || !isBehind()) return;
  const request = pictureRequest();
  const savesBefore = queue.saves;
  isFetching = true;
  const answer = await ask("picture", request);
  isFetching = false;
  if (answer.status === 0) return;
  // A picture that crossed with a save may lack that edit, and the next edit would conflict with it.
  const crossedWithSave = queue.isSending || queue.saves !== savesBefore;
  if (request.name === state.name && !crossedWithSave) {
    shown = { request: JSON.stringify(request), stamp: answer.body.stamp ?? latestStamp };
    latestStamp = shown.stamp;
    show(answer, request.view.since);
  }
  refresh();
}

/** @param {Answer} answer @param {string | null} since */
function show({ ok, status, body }, since) {
  if (ok) {
    update({ picture: body, pending: queue.rebase(state.name, body.rev), trouble: null });
  } else if (status === 400 && since) {
    toast(body.error, { isError: true });
    update({ since: null });
  } else if (status === 404) update({ trouble: { kind: "gone", words: body.error } });
  else update({ trouble: { kind: status === 422 ? "broken" : "failed", words: body.error } });
}
