// A hand being tapped in: the body of its PUT, with its `number`, the players' `names`, the seat
// that is asked for `at`, `isTimeOut` if the clock began it, and `isChange` if it mends an unsent hand.

/** Where the phone keeps the drafts of the table at `url`. */
export const draftsKey = (url) => `draft:${url}`;

export const winners = (draft) => draft.cards_left.filter((cards) => cards === 0).length;

export const hasCounts = (draft) => draft.cards_left.some((cards) => cards !== null);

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

/** `dealtAgain` is the reason to give, if the hand replaces a void. */
export function bodyOf({ sheet, voids_seen, cards_left, timed_out, failed_to_block, replaces, reason }, dealtAgain) {
  const again = replaces ? { replaces, reason: reason ?? dealtAgain } : {};
  return { sheet, voids_seen, cards_left, timed_out, failed_to_block, ...again };
}
