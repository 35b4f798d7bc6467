// The hand on the keypad: its heading, its seats, and its game's own rulings and keys.

import { button, byId, element, phrase, redraw } from "../dom.js";
import { patch } from "../patch.js";

function drawHeading(pad) {
  const { draft, state: { table, hands_played } } = pad;
  byId("hand-number").textContent = draft ? phrase("hand", { table, number: draft.number, last: hands_played }) : table;
  byId("hand-facts").textContent = draft ? pad.game.factsOf(pad, draft.number).join(" · ") : "";
}

const signed = (points) => (points < 0 ? points : `+${points}`);

function drawSeats(pad, points) {
  const { state, game, draft, ahead } = pad;
  const totals = ahead.length ? game.previewTotals(state, [...state.hands, ...ahead]) : state.seats.map((seat) => seat.total);
  const tiles = pad.names.map((name, index) => {
    const tile = button("tile", "", () => pad.edit(pad.game.onSeatTap(pad.draft, index)));
    tile.append(
      element("span", "name", `${index + 1} · ${name}`),
      element("b", "cards-left", (draft && game.figureOf(draft, index)) ?? ""),
      element("span", "gain", points ? signed(points[index]) : ""),
      element("span", "hint", phrase("total", { total: totals[index] }), ahead.length ? "*" : ""),
    );
    tile.disabled = !draft;
    tile.setAttribute("aria-pressed", Boolean(draft) && game.isPressed(draft, index));
    return tile;
  });
  // A reply changes the totals at any moment, and a tile that it replaced would lose its tap.
  const seats = byId("seats").cloneNode();
  seats.append(...tiles);
  patch(byId("seats"), seats);
  byId("provisional-totals").hidden = !ahead.length;
}

export function drawEntry(pad) {
  const { draft, state, game } = pad;
  const points = draft && game.isComplete(draft) ? game.previewPoints(state, draft) : null;
  drawHeading(pad);
  drawSeats(pad, points);
  game.drawOwnParts?.(pad);
  byId("entry").hidden = !draft;
  if (!draft) return;
  redraw(byId("rulings"), game.drawRulings(pad, draft));
  const clear = button("quiet clear", phrase(draft === pad.next ? "clear" : "cancel"), () => pad.clear());
  redraw(byId("keys"), [...game.drawKeys(pad, draft), clear]);
  redraw(byId("save"), [new Text(phrase("save", draft))]);
  byId("save").disabled = !points;
}
