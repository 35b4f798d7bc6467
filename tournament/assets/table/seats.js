// The seats round the felt. The viewer's own is at the bottom, and seats count anticlockwise.

import { byId, element, phrase, redraw } from "../dom.js";
import { fanOut } from "./faces.js";

const PLACES = { 4: ["near", "right", "far", "left"], 5: ["near", "right", "far-right", "far-left", "left"] };
const MOST_BACKS = 13;

export const plateOf = (seat) => byId(`seat-${seat}`);
export const nameOf = (view, seat) => view.seats[seat - 1].name || phrase("seat", { seat });

const tag = (kind, key, values) => element("span", `chip ${kind}`, phrase(key, values));

function sideTag(view, seat) {
  const shown = view.sides?.[seat - 1];
  const side = shown ?? (seat === view.seat && view.own_side);
  if (!side) return null;
  return tag(side, seat === view.banker ? "banker" : shown ? `side-${side}` : `secret-${side}`);
}

function tagsOf(view, seat) {
  const { is_computer, is_ready, total } = view.seats[seat - 1];
  const latest = view.moves.slice(view.trick_from).filter((move) => move.seat === seat).pop();
  const [place, captured] = [(view.finish_order?.indexOf(seat) ?? -1) + 1, view.captured?.[seat - 1]];
  return [
    sideTag(view, seat),
    captured > 0 && tag("captured", "captured", { points: captured }),
    place > 0 && tag("", place === 1 ? "first-out" : "out"),
    view.hand > 1 && view.turn && total !== null && tag("total", "total", { total }),
    is_computer && tag("", "computer"),
    is_ready && !view.turn && tag("said", "ready"),
    view.turn && view.turn !== seat && latest?.cards?.length === 0 && tag("said", "passed"),
  ].filter(Boolean);
}

function drawHolding(count) {
  const backs = fanOut(Array.from({ length: Math.min(count, MOST_BACKS) }, () => element("i")));
  const holding = element("span", "holding", ...backs, element("b", count === 1 ? "last" : "", count));
  holding.setAttribute("role", "img");
  holding.setAttribute("aria-label", phrase("left", { count }));
  return holding;
}

function drawPlate(view, seat) {
  const plate = plateOf(seat) ?? byId("seats").appendChild(Object.assign(element("li", "seat"), { id: `seat-${seat}` }));
  const count = view.seats.length;
  plate.dataset.place = PLACES[count][(seat - (view.seat ?? 1) + count) % count];
  plate.classList.toggle("own", seat === view.seat);
  plate.setAttribute("aria-current", seat === view.turn);
  const name = element("span", "name", element("small", "", seat), " ", nameOf(view, seat));
  const holding = view.status === "waiting" ? element("span") : drawHolding(view.cards_left[seat - 1]);
  redraw(plate, [holding, element("span", "about", name, element("span", "chips", ...tagsOf(view, seat))), element("span", "clock")]);
}

export function drawSeats(view) {
  view.seats.forEach((_, index) => drawPlate(view, index + 1));
}
