// The player's own cards: sorted, fanned or grouped, and chosen by a tap, a sweep or the keyboard.

import { byId, element } from "../dom.js";
import { keep, recall } from "../pad/storage.js";
import { drawFace, fanOut, flyIn } from "./faces.js";

const SUITS = "DCHS";
/** A larger deal does not fit in one fan on a phone, and is laid out in groups. */
const LARGEST_FAN = 13;

const hand = byId("hand");
let view = null;
let isBySuit = recall("by-suit") ?? false;

const buttons = () => [...hand.querySelectorAll(".card")];
const isChosen = (button) => button.getAttribute("aria-pressed") === "true";
export const chosenCards = () => buttons().filter(isChosen).map((button) => button.dataset.card);
export const isSortedBySuit = () => isBySuit;

function raise(some, isUp) {
  for (const button of some) button.setAttribute("aria-pressed", isUp);
}

const announce = () => hand.dispatchEvent(new Event("chosen"));

/** Raises just these cards. Of several alike, it raises as many as are named. */
export function choose(cards) {
  raise(buttons(), false);
  for (const card of cards) raise(buttons().filter((each) => each.dataset.card === card && !isChosen(each)).slice(0, 1), true);
  announce();
}

function groupsOf({ cards, ranks }) {
  // A joker is a rank of its own, and comes after the suits.
  const isJoker = (card) => ranks.includes(card);
  const rank = (card) => ranks.indexOf(isJoker(card) ? card : card.slice(0, -1));
  const suit = (card) => (isJoker(card) ? SUITS.length : SUITS.indexOf(card.at(-1)));
  const [first, second] = isBySuit ? [suit, rank] : [rank, suit];
  const sorted = [...cards].sort((one, other) => first(one) - first(other) || second(one) - second(other));
  return [...new Set(sorted.map(first))].map((key) => sorted.filter((card) => first(card) === key));
}

function drawButton(card) {
  const button = Object.assign(drawFace(card, "button"), { type: "button", tabIndex: -1 });
  button.classList.toggle("knife", card.slice(0, -1) === view.knife);
  return button;
}

function layOut(chosen) {
  const played = view.moves.filter((move) => move.seat === view.seat).flatMap((move) => move.cards ?? []);
  const isGrouped = view.cards.length + played.length > LARGEST_FAN;
  const groups = groupsOf(view).map((cards) => cards.map(drawButton));
  const hadFocus = hand.contains(document.activeElement);
  hand.className = isGrouped ? "grouped" : "fan";
  hand.replaceChildren(...(isGrouped ? groups : [fanOut(groups.flat())]).map((cards) => element("div", "group", ...cards)));
  buttons()[0]?.setAttribute("tabindex", 0);
  if (hadFocus) buttons()[0]?.focus();
  choose(chosen);
}

export function switchSorting() {
  keep("by-suit", (isBySuit = !isBySuit));
  layOut(chosenCards());
}

/** Another seat's move leaves the cards, and the choice among them, as they are. */
export function drawHand(fresh, before) {
  view = { ...fresh, cards: fresh.cards ?? [] };
  const isNewDeal = before?.deal_id !== view.deal_id;
  if (isNewDeal || String(before.cards) !== String(fresh.cards)) layOut([]);
  if (isNewDeal && !view.moves.length) flyIn(buttons(), byId("pile"));
  for (const button of buttons()) button.classList.toggle("needed", button.dataset.card === view.must_include);
}

// Choosing

/** In an untouched group of one rank, a tap takes a card and all after it: any number in one tap. */
function tap(button) {
  const group = [...button.parentElement.children];
  const isCut = hand.className === "grouped" && !isBySuit && !group.some(isChosen);
  raise(isCut ? group.slice(group.indexOf(button)) : [button], !isChosen(button));
}

let sweep = null;

hand.addEventListener("pointerdown", ({ target, button }) => {
  const from = target.closest(".card");
  sweep = from && button === 0 ? { from, isUp: !isChosen(from), before: buttons().map(isChosen), hasMoved: false } : null;
});

hand.addEventListener("pointermove", ({ clientX, clientY }) => {
  const all = buttons();
  const ends = [sweep?.from, sweep && document.elementFromPoint(clientX, clientY)?.closest(".card")].map((end) => all.indexOf(end));
  if (ends.includes(-1) || (ends[0] === ends[1] && !sweep.hasMoved)) return;
  sweep.hasMoved = true;
  all.forEach((each, at) => raise([each], at >= Math.min(...ends) && at <= Math.max(...ends) ? sweep.isUp : sweep.before[at]));
});

// By the pointer and not by the click, which a browser gives to the nearest large target.
let liftedAt = -Infinity;
for (const ending of ["pointerup", "pointercancel"]) {
  addEventListener(ending, ({ timeStamp }) => {
    if (!sweep) return;
    if (ending === "pointerup" && !sweep.hasMoved) tap(sweep.from);
    [sweep, liftedAt] = [null, timeStamp];
    announce();
  });
}

// From a keyboard or a screen reader, one card at a time.
hand.addEventListener("click", ({ target, timeStamp }) => {
  const button = target.closest(".card");
  if (!button || timeStamp - liftedAt < 400) return;
  raise([button], !isChosen(button));
  announce();
});

hand.addEventListener("keydown", (event) => {
  const all = buttons();
  const at = all.indexOf(event.target);
  const next = all[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: all.length - 1 }[event.key]];
  if (event.key === "Escape") choose([]);
  if (!next) return;
  event.preventDefault();
  for (const each of all) each.tabIndex = each === next ? 0 : -1;
  next.focus();
});
