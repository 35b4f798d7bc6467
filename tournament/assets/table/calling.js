// The banker's call: a rank and a suit, from among the ranks that the server allows.

import { rankAndSuit } from "../cards.js";
import { byId, element, phrase } from "../dom.js";

const picker = byId("calling");
let allowed = [];

function drawChoices(name, values) {
  const choice = (value) => element("label", "", Object.assign(element("input", "unseen"), { type: "radio", name, value }), element("span", "", value));
  byId(`call-${name}`).replaceChildren(...[...new Set(values)].map(choice));
}

/** Undefined until both are picked. */
export function calledCard() {
  const picked = String([picker.elements.rank?.value, picker.elements.suit?.value]);
  return allowed.find((card) => String(rankAndSuit(card)) === picked);
}

export function pickCall(card) {
  [picker.elements.rank.value, picker.elements.suit.value] = rankAndSuit(card);
}

export function drawCalling(view) {
  const cards = (view.may_call ?? []).flatMap((rank) => [..."DCHS"].map((suit) => rank + suit));
  picker.hidden = !cards.length;
  if (String(cards) !== String(allowed)) {
    allowed = cards;
    drawChoices("rank", cards.map((card) => rankAndSuit(card)[0]));
    drawChoices("suit", cards.map((card) => rankAndSuit(card)[1]));
  }
  const called = calledCard();
  const held = called && phrase("held", { count: view.cards.filter((card) => card === called).length });
  byId("call-held").textContent = cards.length ? held || `${phrase("knife")} ${view.knife}` : "";
}
