// Playing cards, with their index in the corner so that they can overlap.

import { cardName, isRed, rankAndSuit } from "../cards.js";
import { element } from "../dom.js";

export function drawFace(card, tag = "span") {
  const [rank, suit] = rankAndSuit(card);
  const index = element("span", "index", element("b", "", rank), element("span", "", suit));
  const face = element(tag, `card ${isRed(card) ? "red" : "black"}`, index);
  if (tag === "span") face.setAttribute("role", "img");
  face.setAttribute("aria-label", cardName(card));
  Object.assign(face.dataset, { card, suit });
  return face;
}

/** Tells the stylesheet how far each card is from the middle of its fan. */
export function fanOut(cards) {
  cards.forEach((card, index) => card.style.setProperty("--off", index - (cards.length - 1) / 2));
  return cards;
}

export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Flies each card to where it lies, from the middle of another element. */
export function flyIn(cards, from) {
  if (isStill()) return;
  const start = from.getBoundingClientRect();
  cards.forEach((card, index) => {
    const end = card.getBoundingClientRect();
    const [x, y] = [start.x + start.width / 2 - end.x - end.width / 2, start.y + start.height / 2 - end.y - end.height / 2];
    const timing = { duration: 280, delay: (index * 200) / Math.max(cards.length, 6), easing: "ease-out", fill: "backwards" };
    card.animate([{ offset: 0, translate: `${x}px ${y}px`, scale: 0.5, opacity: 0 }], timing);
  });
}
