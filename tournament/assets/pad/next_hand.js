// Which hand the pad is at. These are plain functions of the table, the outbox and the drafts.
//
// Whatever a phone begins (a draft, the clock, an unsent hand) names its hand as
// {sheet, number, voids_seen}, and is used for no other. A void makes a new hand of the same number.

import { isBegun } from "./draft.js";
import { gameOf } from "./games.js";

/** Whether no reseating and no void lies between the two. Without `voids_seen`, any will do. */
export function isSameRun(one, other) {
  return one.sheet === other.sheet && (one.voids_seen ?? other.voids_seen) === (other.voids_seen ?? one.voids_seen);
}

export const isSameHand = (one, other) => isSameRun(one, other) && one.number === other.number;

export const handAt = (state, number) => ({ sheet: state.sheet, number, voids_seen: state.voids });

/** An outbox item's result, with the hand that it is for. */
export const handOf = (item) => ({ ...item.body, game: item.game, number: item.number });

export const namesAt = (state) => state.seats.map((seat) => seat.occupants.at(-1).player);

/** The outbox's hands that follow on from the stored ones, with no gap. */
function handsAhead(state, items, number = state.next_hand) {
  const hand = number && number <= state.hands_played && items.map(handOf).find((each) => isSameHand(each, handAt(state, number)));
  return hand ? [hand, ...handsAhead(state, items, number + 1)] : [];
}

function blankDraft(state, number) {
  return {
    ...handAt(state, number),
    game: state.game,
    names: namesAt(state),
    replaces: number === state.next_hand ? state.next_replaces : null,
    ...gameOf(state).blank(state),
  };
}

/**
 * `ahead`: the hands that the server's description does not include yet.
 * `next`: the draft of the hand after those, or null if the table has no more.
 * `draft`: the one on the keypad, which is `next` unless an unsent hand is being changed.
 * `open`: the drafts that can still be saved. `leftBehind`: those that were begun, and cannot.
 */
export function reconcile(state, items, drafts) {
  const ahead = handsAhead(state, items);
  const number = state.next_hand && state.next_hand + ahead.length;
  const blank = number && number <= state.hands_played ? blankDraft(state, number) : null;
  const openHands = [...items.filter((item) => !item.saved).map(handOf), ...(blank ? [blank] : [])];
  const open = drafts.filter((draft) => openHands.some((hand) => isSameHand(hand, draft)));
  const next = blank && (open.find((draft) => isSameHand(draft, blank)) ?? blank);
  const leftBehind = drafts.filter((draft) => !open.includes(draft) && isBegun(draft));
  return { ahead, next, draft: open.at(-1) ?? next, open, leftBehind };
}

/** The key of the phrase that says what became of a draft's hand. */
export function whyLeftBehind(state, draft) {
  if (draft.sheet !== state.sheet) return "since-reseated";
  if (!isSameRun(draft, handAt(state, draft.number))) return "since-voided";
  return draft.number <= state.hands.length ? "since-stored" : "not-next";
}
