// Entering a hand of Big Two: a key for each count of cards left, and then any ruling.

import { button, element, phrase } from "../../dom.js";
import { nextLeader, orderOfPlay, seatBeforeWinner } from "./preview.js";
import { winners, withCount } from "./result.js";

export const phrases = { item: "item", leftBehind: "left-behind" };
export const hasRecorder = true;

/** What the clock's offer of a time-out does to the draft. */
export const onTimeOut = { isTimeOut: true };

export function factsOf({ state, ahead, names }, number) {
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

export const figureOf = (hand, index) => hand.cards_left[index];

export const isPressed = (draft, index) => draft.at === index;

export const onSeatTap = (_draft, index) => ({ at: index });

export function rulingOn({ timed_out, failed_to_block }, names) {
  if (timed_out) return phrase("timed-out", { name: names[timed_out - 1] });
  return failed_to_block && phrase("not-blocked", { name: names[failed_to_block - 1] });
}

export function drawRulings(pad, draft) {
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

export function drawKeys(pad, draft) {
  return pad.state.points_for_cards.map((_, count) => {
    const key = button("quiet", count, () => pad.show(withCount(pad.draft, count)));
    key.disabled = draft.at === null;
    return key;
  });
}
