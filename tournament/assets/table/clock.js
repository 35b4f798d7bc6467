// The clock of the seat whose turn it is. It counts to the server's deadline, not by ticks.

import { byId } from "../dom.js";
import { plateOf } from "./seats.js";

const HURRY_SECONDS = 5;
let running = null;

/** Below 0 once time has run out, and null where there is no clock. */
export function secondsLeft() {
  if (!running) return null;
  return running.seconds_left - (running.is_paused ? 0 : (Date.now() - running.since) / 1000);
}

function tick() {
  const left = Math.max(secondsLeft(), 0);
  byId("card-table").classList.toggle("hurry", Boolean(running) && left <= HURRY_SECONDS);
  if (!running) return;
  const face = plateOf(running.seat).querySelector(".clock");
  face.setAttribute("role", "timer");
  face.textContent = Math.ceil(left);
  face.style.setProperty("--left", left / running.seconds);
}

export function setClock(view) {
  running = view.clock && view.turn ? { ...view.clock, seat: view.turn, since: Date.now() } : null;
  tick();
}

setInterval(tick, 200);
