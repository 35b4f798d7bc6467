// A hand that is being played on the phones scores itself, so the pad puts its keys away.

import { byId, phrase, redraw } from "../dom.js";

let usesCards = false;

/** Without wifi the phones cannot play on, and nobody can void their deal. So the keys can be had back. */
export function offerKeys(draw) {
  byId("use-cards").addEventListener("click", () => {
    usesCards = true;
    draw();
  });
}

/** Any counts that were tapped for the hand are kept, in case its deal is voided. */
export function standAside(pad) {
  usesCards &&= !pad.isOnline;
  pad.isOnPhones = Boolean(pad.state.on_phones) && !pad.ahead.length && !usesCards;
  if (!pad.isOnPhones) return;
  if (pad.draft === pad.next) pad.draft = null;
  pad.next = null;
}

export function drawOnPhones({ state, isOnPhones, isOffline }) {
  byId("on-phones").hidden = !isOnPhones;
  // A hand from real cards is waiting, and cannot be stored until the phones' deal is voided.
  byId("to-card-table").hidden = isOnPhones || !state.on_phones;
  if (!isOnPhones) return;
  redraw(byId("on-phones-text"), [new Text(phrase("on-phones", { number: state.next_hand }))]);
  byId("phones-paused").hidden = state.on_phones !== "paused";
  byId("phones-late").hidden = state.on_phones !== "late";
  byId("use-cards").hidden = !isOffline;
}
