// A hand of Big Two: each seat's `cards_left`, and the seat that `timed_out` or `failed_to_block`.

export { previewPoints, previewTotals } from "./preview.js";

/** A draft also has the seat that is asked for `at`, and `isTimeOut` if the clock began it. */
export const blank = (state) => ({ cards_left: state.seats.map(() => null), at: 0, timed_out: null, failed_to_block: null });

export const resultOf = ({ cards_left, timed_out, failed_to_block }) => ({ cards_left: [...cards_left], timed_out, failed_to_block });

/** The same result, as a draft of another hand number. Play may go the other way in that one. */
export const movedResult = (hand) => ({ ...resultOf(hand), failed_to_block: null });

export const isSameResult = (one, other) => String(one.cards_left) === String(other.cards_left);

export const offender = (hand) => hand.timed_out ?? hand.failed_to_block;

export const winners = (draft) => draft.cards_left.filter((cards) => cards === 0).length;

export const isBegun = (draft) => draft.cards_left.some((cards) => cards !== null);

export function isComplete(draft) {
  return !draft.cards_left.includes(null) && winners(draft) === (draft.timed_out ? 0 : 1);
}

const whoIsOut = (cardsLeft) => String(cardsLeft.map((cards) => cards === 0));

/** The count goes to the seat that is asked for. A ruling stays while the same seat is out, or none. */
export function withCount(draft, count) {
  const cards_left = draft.cards_left.map((old, index) => (index === draft.at ? count : old));
  const following = cards_left.indexOf(null);
  const rulings = whoIsOut(cards_left) === whoIsOut(draft.cards_left) ? {} : { timed_out: null, failed_to_block: null };
  return { ...draft, cards_left, at: following < 0 ? null : following, ...rulings };
}
