// Keeps the table's view current. Every view, whatever request it answers, comes through here.

import { ask } from "../api.js";
import { byId } from "../dom.js";

const { url, anonymous } = byId("card-table").dataset;
/** The server answers within 25 seconds. A player cannot wait so long to learn that wifi has gone. */
const PATIENCE_MS = { playing: 10_000, watching: 35_000 };
const AGAIN_MS = 1000;
const REFUSED_AGAIN_MS = 5000;

const listeners = [];
let view = null;
let waiting = new AbortController();

export const playUrl = url;
export const currentView = () => view;
export const pause = (milliseconds = AGAIN_MS) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Calls `listener(view, before)` with each view from now on, starting with the one that is shown. */
export function onView(listener) {
  listeners.push(listener);
  if (view) listener(view, null);
}

/** A reply that was overtaken is dropped. Any other is taken: after a restore, the step is lower. */
function take(fresh, shownWhenAsked) {
  if (view !== shownWhenAsked && fresh.step < view.step) return;
  const before = view;
  view = fresh;
  for (const listener of listeners) listener(view, before);
}

/**
 * Asks a route under the table's. A view that comes back is shown. `refusal` is the server's
 * reason. With neither that nor `isView`, something else may have answered, or nothing.
 */
export async function request(method, path, body, options = {}) {
  const shown = view;
  const { status, reply } = await ask(method, url + path, body, options);
  const isView = status > 0 && status < 300 && Number.isInteger(reply.step) && Array.isArray(reply.moves);
  const isRefused = status >= 400 && status < 500 && status !== 408 && status !== 429;
  if (isView) take(reply, shown);
  return { status, reply, isView, refusal: (isRefused && reply.detail) || null };
}

/** Spectators who send no cookie share one reply. */
const credentials = anonymous ? "omit" : "same-origin";

function waitForNews() {
  const controller = (waiting = new AbortController());
  const timer = setTimeout(() => controller.abort(), PATIENCE_MS[view.seat && view.turn ? "playing" : "watching"]);
  return request("GET", `?after=${view.step}`, undefined, { credentials, signal: controller.signal }).finally(() => clearTimeout(timer));
}

/** For as long as the page is open. `report` is told how each attempt to reach the table ended. */
export async function follow(report) {
  // A phone that wakes may be holding a connection that died while it slept.
  addEventListener("online", () => waiting.abort());
  document.addEventListener("visibilitychange", () => document.hidden || waiting.abort());
  for (;;) {
    const answer = await request("GET", "", undefined, { credentials });
    report(answer);
    while (answer.isView) {
      const [step, asked] = [view.step, Date.now()];
      if (!(await waitForNews()).isView) break;
      // Without our gateway in front of it, Django answers at once.
      if (view.step === step) await pause(asked + AGAIN_MS - Date.now());
    }
    await pause(answer.refusal ? REFUSED_AGAIN_MS : answer.isView ? AGAIN_MS / 4 : AGAIN_MS);
  }
}
