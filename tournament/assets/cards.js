// Draws a card from its usual spelling.

import { element, phrase } from "./dom.js";

const SUITS = { D: "♦", C: "♣", H: "♥", S: "♠" };

const isJoker = (card) => card === "BIG" || card === "SMALL";
export const isRed = (card) => (isJoker(card) ? card === "BIG" : "DH".includes(card.at(-1)));

export function cardName(card) {
  return isJoker(card) ? phrase(card) : card.slice(0, -1) + SUITS[card.at(-1)];
}

export function rankAndSuit(card) {
  return isJoker(card) ? [card === "BIG" ? "大" : "小", "★"] : [card.slice(0, -1), SUITS[card.at(-1)]];
}

export function drawCard(card) {
  const [rank, suit] = rankAndSuit(card);
  const face = element("span", `face ${isRed(card) ? "red" : "black"}`, element("b", "", rank), suit);
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", cardName(card));
  return face;
}
