// The table as the server last described it: its sheet, how it ended, and what else can be done.

import { byId, element, phrase, redraw } from "../dom.js";

function drawPoints({ state, game }, seat, index, number) {
  const hand = state.hands[number - 1];
  const isPenalty = game.offender(hand) === index + 1;
  const tag = seat.dropped.includes(number) ? "s" : isPenalty ? "b" : "span";
  return element("td", "", element(tag, isPenalty ? "points penalty" : "points", seat.points[number - 1]));
}

function drawSheet(pad) {
  const { state, names } = pad;
  const row = (label, cells) => element("tr", "", element("th", "", label), ...cells);
  const hands = state.hands.map((_, at) => row(state.unconfirmed?.includes(at + 1) ? `${at + 1} ?` : at + 1, state.seats.map((seat, index) => drawPoints(pad, seat, index, at + 1))));
  const head = row(phrase("hand-column"), names.map((name) => element("th", "", element("span", "name", name))));
  redraw(byId("sheet"), [element("thead", "", head), element("tbody", "", ...hands)]);
  redraw(byId("reasons"), state.reasons.map((reason) => element("li", "", reason)));
  byId("counting").textContent = state.counting;
}

function drawEnding({ state, names, draft, isOnPhones }) {
  const list = (seats) => ({ names: seats.map((seat) => names[seat - 1]).join(phrase("comma")) });
  const needsDraw = state.tied.length > 0 && !state.through;
  byId("ending").hidden = Boolean(draft) || isOnPhones;
  byId("ending-text").textContent = state.next_hand
    ? phrase("all-entered")
    : needsDraw ? phrase("tie", list(state.tied))
    : state.through?.length ? phrase("through", list(state.through))
    : phrase("finished");
  byId("draw").hidden = !needsDraw;
  byId("onward").hidden = needsDraw || Boolean(state.next_hand || state.next_table);
}

/** A table that the phone kept from version 0.1.0 has none of these keys. */
function drawRoundEnding({ gains = [], next_table: table, awaits_round }) {
  redraw(byId("gains"), gains.map((gain) => element("li", "", gain)));
  byId("gains").hidden = !gains.length;
  byId("awaits-round").hidden = !awaits_round || Boolean(table);
  byId("next-table").hidden = !table;
  if (!table) return;
  byId("next-table").href = `../../${table}/pad/${location.search}`;
  redraw(byId("next-table"), [new Text(phrase("next-table", { table }))]);
}

function drawActions({ state, game, ahead, pages, isOnline, isOffline }) {
  const last = state.hands.length;
  const link = (id, number, path, label) => {
    byId(id).hidden = !number;
    byId(id).href = `${pages}hands/${number}/${path}`;
    if (label) redraw(byId(id), [new Text(phrase(label, { number }))]);
  };
  link("correct", last, "", "correct");
  // These rest on which hand is next, and the server is behind while any wait here.
  const isInStep = !ahead.length;
  link("void", isInStep && last, "void/", "void");
  link("recorder", game.hasRecorder && isInStep && !state.on_phones && state.next_hand, "moves/");
  byId("to-phones").hidden = !isInStep || !state.next_hand || Boolean(state.on_phones);
  byId("substitute").hidden = !isInStep;
  byId("more-unsent").hidden = isInStep || !isOnline;
  redraw(byId("call"), [new Text(phrase(state.is_calling ? "calling" : "call"))]);
  byId("call").disabled = state.is_calling;
  byId("more").hidden = !isOnline;
  byId("more-offline").hidden = !isOffline;
}

export function drawTable(pad) {
  drawSheet(pad);
  drawEnding(pad);
  drawRoundEnding(pad.state);
  drawActions(pad);
}
