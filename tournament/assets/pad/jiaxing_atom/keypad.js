// Entering a hand of Jiaxing Atom: a tap on each winner.

import { button, byId, element, phrase, redraw } from "../../dom.js";
import { isComplete } from "./result.js";
import { drawnDeal, drawWorking, openWorking } from "./working_out.js";

export const phrases = { item: "winners-item", leftBehind: "winners-left-behind" };

export const factsOf = () => [];

export const isPressed = (hand, index) => hand.winners.includes(index + 1);

export const figureOf = (hand, index) => (isPressed(hand, index) ? "✓" : null);

export function onSeatTap({ winners }, index) {
  const seat = index + 1;
  return { winners: winners.includes(seat) ? winners.filter((each) => each !== seat) : [...winners, seat].sort() };
}

export const rulingOn = () => null;

export function drawRulings(pad, draft) {
  if (isComplete(draft)) return [element("p", "hint", phrase("provisional"))];
  if (draft.winners.length) return [element("p", "", phrase("all-winners"))];
  const saved = pad.justSaved ? `${phrase("saved", { number: pad.justSaved })} ` : "";
  return [element("p", "", element("span", "saved", saved), phrase("ask-winners"))];
}

export const drawKeys = (pad) => [button("quiet", phrase("work-out"), () => openWorking(pad))];

function drawKnife({ state, names, draft }) {
  const deal = drawnDeal({ state, draft });
  byId("knife").hidden = !draft;
  const parts = deal
    ? [element("p", "rank", element("span", "", phrase("knife")), element("b", "", deal.knife ?? "?")), element("p", "", deal.banker ? phrase("banker", { seat: deal.banker, name: names[deal.banker - 1] }) : "")]
    : [element("p", "", phrase("no-knife"))];
  byId("knife").classList.toggle("drawn", Boolean(deal));
  redraw(byId("knife"), parts);
}

export function drawOwnParts(pad) {
  drawKnife(pad);
  drawWorking(pad);
}
