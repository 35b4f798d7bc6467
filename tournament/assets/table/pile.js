// The middle of the felt: the play to beat on top of those that it beat, and what the hand turns on.

import { cardName } from "../cards.js";
import { byId, element, phrase, redraw } from "../dom.js";
import { drawFace, flyIn } from "./faces.js";
import { nameOf, plateOf } from "./seats.js";

const MOST_PLAYS = 3;
/** A longer name would push the player's own cards off a small screen. */
const LONGEST_NAME = 16;

function factsOf(view) {
  const fact = (key, value) => element("span", "", phrase(key), " ", value);
  if (view.knife) {
    return [fact("knife", element("b", "", view.knife)), ...(view.call ? [fact("called", drawFace(view.call))] : [])];
  }
  if (!view.turn) return [];
  const arrow = element("b", "", view.order[0] < view.order[1] ? "↺" : "↻");
  arrow.setAttribute("aria-hidden", true);
  return [element("span", "", arrow, " ", view.order.join(" → "))];
}

/** The open trick's last plays. Once a trick is over, the play that won it stays until the next lead. */
function playsOf(view) {
  const plays = view.moves.map((move, index) => ({ ...move, index })).filter((move) => move.cards?.length);
  const open = plays.filter((play) => play.index >= view.trick_from);
  return open.length ? open.slice(-MOST_PLAYS) : plays.slice(-1);
}

function drawPlay(view, play) {
  const key = `${view.deal_id}-${play.index}`;
  const drawn = [...byId("pile").children].find((each) => each.dataset.key === key);
  if (drawn) return drawn;
  const made = element("div", "play", ...play.cards.map((card) => drawFace(card)));
  made.dataset.key = key;
  made.classList.toggle("long", play.cards.length > 5);
  return made;
}

function tell(view, { seat, cards }) {
  const name = nameOf(view, seat);
  if (!cards) return "";
  return cards.length ? phrase("played", { name, cards: cards.map(cardName).join(" ") }) : phrase("passes", { name });
}

function captionOf(view) {
  if (!view.to_beat) return view.seat && !view.moves.length ? phrase(view.knife ? "how-to-cut" : "how-to-choose") : "";
  const { seat, cards, name } = view.to_beat;
  const isShort = nameOf(view, seat).length <= LONGEST_NAME;
  const play = view.knife && cards.length > 3 ? `${name} ×${cards.length}` : name;
  return phrase("to-beat", { play, name: isShort ? nameOf(view, seat) : phrase("seat", { seat }) });
}

export function drawPile(view, before) {
  const plays = playsOf(view);
  const drawn = plays.map((play) => drawPlay(view, play));
  drawn.forEach((each, index) => each.setAttribute("aria-hidden", index < drawn.length - 1));
  byId("pile").replaceChildren(...drawn);
  byId("pile").classList.toggle("taken", Boolean(view.turn) && !view.to_beat);
  redraw(byId("facts"), factsOf(view));
  const points = view.trick_points;
  byId("to-beat").textContent = view.turn ? captionOf(view) : "";
  byId("at-stake").textContent = points && view.turn ? phrase("at-stake", { points }) : "";

  const seen = before?.deal_id === view.deal_id ? before.moves.length : view.moves.length;
  plays.forEach((play, index) => play.index >= seen && flyIn([...drawn[index].children], plateOf(play.seat)));
  if (seen < view.moves.length) byId("commentary").textContent = view.moves.slice(seen).map((move) => tell(view, move)).join(" ");
}
