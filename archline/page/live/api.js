// Asking the server.

import { state, update } from "../model/state.js";

// What a proxy answers when the server behind it has gone.
const GATEWAY_FAILURES = [502, 503, 504];
const MISDIRECTED = 421;

/** @typedef {{ok: boolean, status: number, body: any}} Answer */

/**
 * A GET, or with a body a POST. If the server cannot be reached, the status is 0.
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export async function ask(path, body, signal) {
  // The same address may later serve another repository, which must not get this one's edits.
  const headers = new Headers();
  if (state.listing) headers.set("Archline-Repository", state.listing.repositoryId);
  /** @type {RequestInit} */
  const request = { cache: "no-store", headers, signal };
  if (body !== undefined) {
    request.method = "POST";
    headers.set("Content-Type", "application/json");
    request.body = JSON.stringify(body);
  }
  try {
    const response = await fetch(`editor/${path}`, request);
    const text = await response.text();
    const isMisdirected = response.status === MISDIRECTED;
    update({
      isOffline: isMisdirected || GATEWAY_FAILURES.includes(response.status),
      isMisdirected,
    });
    const status = isMisdirected ? 0 : response.status;
    return { ok: response.ok, status, body: bodyOf(text, response) };
  } catch {
    update({ isOffline: true, isMisdirected: false });
    return { ok: false, status: 0, body: { error: "The server does not answer." } };
  }
}

/** A proxy, or a crash, answers with something that is not JSON.
 * @param {string} text @param {Response} response */
function bodyOf(text, response) {
  try {
    return JSON.parse(text);
  } catch {
    return { error: `The server answered ${response.status} ${response.statusText}` };
  }
}
