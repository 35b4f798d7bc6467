// The hand on the keypad: its heading, the four seats, the rulings and the keys.

import { button, byId, element, phrase, redraw } from "../dom.js";
import { patch } from "../patch.js";
import { isComplete, winners, withCount } from "./draft.js";
import { nextLeader, orderOfPlay, previewPoints, previewTotals, seatBeforeWinner } from "./preview.js";

function factsOf({ state, ahead, names }, number) {
  const before = [...state.hands, ...ahead][number - 2];
  if (number > 1 && !before) return [];
  const seat = before && nextLeader(state, number - 1, before);
  const order = orderOfPlay(state, number);
  return [
    seat ? phrase("deal-from", { seat }) : phrase("deal-from-any"),
    seat ? phrase("leads", { name: names[seat - 1] }) : phrase("3d-leads"),
    `${order.join("→")} ${phrase(order[0] === 1 ? "anticlockwise" : "clockwise")}`,
  ];
}

function drawHeading(pad) {
  const { draft, state: { table, hands_played } } = pad;
  byId("hand-number").textContent = draft ? phrase("hand", { table, number: draft.number, last: hands_played }) : table;
  byId("hand-facts").textContent = draft ? factsOf(pad, draft.number).join(" · ") : "";
}

function drawSeats(pad, points) {
  const { state, draft, ahead } = pad;
  const totals = ahead.length ? previewTotals(state, [...state.hands, ...ahead]) : state.seats.map((seat) => seat.total);
  const tiles = pad.names.map((name, index) => {
    const tile = button("tile", "", () => pad.edit({ at: index }));
    tile.append(
      element("span", "name", `${index + 1} · ${name}`),
      element("b", "cards-left", draft?.cards_left[index] ?? ""),
      element("span", "gain", points ? phrase("points", { points: points[index] }) : ""),
      element("span", "hint", phrase("total", { total: totals[index] }), ahead.length ? "*" : ""),
    );
    tile.disabled = !draft;
    tile.setAttribute("aria-pressed", draft?.at === index);
    return tile;
  });
  // A reply changes the totals at any moment, and a tile that it replaced would lose its tap.
  const seats = byId("seats").cloneNode();
  seats.append(...tiles);
  patch(byId("seats"), seats);
  byId("provisional-totals").hidden = !ahead.length;
}

function drawRulings(pad, draft) {
  const say = (text) => element("p", "", text);
  const toggle = (label, field, seat) => {
    const made = button("quiet", label, () => pad.edit({ [field]: pad.draft[field] === seat ? null : seat }));
    // `redraw` keeps a button that looks the same, and two players may share a name.
    made.value = seat;
    made.setAttribute("aria-pressed", draft[field] === seat);
    return made;
  };
  if (draft.at !== null) {
    const question = phrase(draft.isTimeOut ? "timeout-cards" : "ask-cards", { name: pad.names[draft.at] });
    return [element("p", "saved", pad.justSaved ? phrase("saved", { number: pad.justSaved }) : ""), say(question)];
  }
  if (winners(draft) > 1) return [say(phrase("two-winners"))];
  if (winners(draft) === 0) {
    const choices = pad.names.map((name, index) => toggle(element("span", "name", name), "timed_out", index + 1));
    return [say(phrase("ask-timeout")), element("div", "tiles", ...choices)];
  }
  const seat = seatBeforeWinner(pad.state, draft.number, draft.cards_left);
  return [element("p", "hint", phrase("provisional")), toggle(phrase("not-blocked", { name: pad.names[seat - 1] }), "failed_to_block", seat)];
}

function drawKeys(pad, draft) {
  const counts = pad.state.points_for_cards.map((_, count) => {
    const key = button("quiet", count, () => pad.show(withCount(pad.draft, count)));
    key.disabled = draft.at === null;
    return key;
  });
  return [...counts, button("quiet clear", phrase(draft === pad.next ? "clear" : "cancel"), () => pad.clear())];
}

export function drawEntry(pad) {
  const { draft, state } = pad;
  const points = draft && isComplete(draft) ? previewPoints(state, draft) : null;
  drawHeading(pad);
  drawSeats(pad, points);
  byId("entry").hidden = !draft;
  if (!draft) return;
  redraw(byId("rulings"), drawRulings(pad, draft));
  redraw(byId("keys"), drawKeys(pad, draft));
  redraw(byId("save"), [new Text(phrase("save", draft))]);
  byId("save").disabled = !points;
}
