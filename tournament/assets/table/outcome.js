// Between hands: the points of the last, the totals, and the way on.

import { byId, element, phrase, redraw } from "../dom.js";
import { nameOf } from "./seats.js";

const { replays } = byId("card-table").dataset;

function drawRow(view, seat) {
  const name = Object.assign(element("th", "", element("small", "", seat), " ", nameOf(view, seat)), { scope: "row" });
  const [points, total] = [view.points?.[seat - 1], view.seats[seat - 1].total].map((figure) => String(figure ?? "–").replace("-", "−"));
  return element("tr", seat === view.seat ? "own" : "", name, element("td", "", points), element("td", "", total));
}

export function drawOutcome(view) {
  byId("outcome").hidden = Boolean(view.turn);
  redraw(byId("scores"), view.seats.map((_, index) => drawRow(view, index + 1)));
  redraw(byId("notes"), (view.notes ?? []).map((note) => element("li", "", note)));

  const own = view.seats[view.seat - 1];
  const isAsked = Boolean(own && view.deals_when_ready && view.next_hand);
  byId("ready").hidden = !isAsked || own.is_ready;
  byId("ready").textContent = phrase("ready-for", { number: view.next_hand });
  const isReady = isAsked && own.is_ready;
  byId("awaited").hidden = byId("not-ready").hidden = !isReady;
  byId("undealt").hidden = !own || isAsked || !view.next_hand;
  // A final that is held back has no totals, and no replay yet. Whoever is ready must not miss the deal.
  byId("replay").hidden = !replays || isReady || view.status !== "finished" || view.seats[0].total === null;
  byId("replay").href = `${replays}${view.hand}/`;
  byId("onward").hidden = Boolean(view.next_hand);
}
