// The keypad. A draft is the body of a hand's PUT, with its `number`, the players' `names`, the seat
// that is asked for `at`, and `isTimeOut` if the clock began it.

import { button, byId, element, phrase, redraw } from "../dom.js";
import { previewPoints, seatBeforeWinner } from "./preview.js";

const winners = (draft) => draft.cards_left.filter((cards) => cards === 0).length;
const isFilled = (draft) => !draft.cards_left.includes(null);

export function isComplete(draft) {
  return isFilled(draft) && winners(draft) === (draft.timed_out ? 0 : 1);
}

/** The count goes to the seat that is asked for, and the question moves to the next without one. */
function withCount(draft, count) {
  const cards_left = draft.cards_left.map((old, index) => (index === draft.at ? count : old));
  const following = cards_left.indexOf(null);
  return { cards_left, at: following < 0 ? null : following, timed_out: null, failed_to_block: null };
}

function drawSeat(pad, draft, seat, index, points) {
  const cards = draft?.cards_left[index] ?? null;
  const tile = button("tile", "", () => pad.edit({ at: index }));
  tile.append(
    element("span", "name", `${index + 1} · ${pad.names[index]}`),
    element("b", "cards-left", cards ?? ""),
    element("span", "gain", points ? phrase("points", { points: points[index] }) : ""),
    element("span", "hint", phrase(pad.ahead.length ? "total-so-far" : "total", { total: seat.total })),
  );
  tile.disabled = !draft;
  tile.setAttribute("aria-pressed", draft?.at === index);
  return tile;
}

function drawRulings(pad, draft) {
  const say = (text) => element("p", "", text);
  const toggle = (label, field, seat) => {
    const made = button("quiet", label, () => pad.edit({ [field]: pad.draft[field] === seat ? null : seat }));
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
    const key = button("quiet", count, () => pad.edit(withCount(pad.draft, count)));
    key.disabled = draft.at === null;
    return key;
  });
  return [...counts, button("quiet clear", phrase("clear"), () => pad.clear())];
}

export function drawEntry(pad) {
  const { draft, state } = pad;
  const points = draft && isComplete(draft) ? previewPoints(state, draft) : null;
  redraw(byId("seats"), state.seats.map((seat, index) => drawSeat(pad, draft, seat, index, points)));
  byId("entry").hidden = !draft;
  if (!draft) return;
  redraw(byId("rulings"), drawRulings(pad, draft));
  redraw(byId("keys"), drawKeys(pad, draft));
  byId("save").textContent = phrase("save", draft);
  byId("save").disabled = !points;
}
