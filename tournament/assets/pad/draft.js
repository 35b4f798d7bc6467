// A hand being tapped in: the body of its PUT, with its `game` and `number`, the players' `names`,
// `isChange` if it mends an unsent hand, and whatever its game's keypad needs to remember.

import { gameOf } from "./games.js";

/** Where the phone keeps the drafts of the table at `url`. */
export const draftsKey = (url) => `draft:${url}`;

export const isBegun = (draft) => gameOf(draft).isBegun(draft);

export const isComplete = (draft) => gameOf(draft).isComplete(draft);

/** `dealtAgain` is the reason to give, if the hand replaces a void. */
export function bodyOf(draft, dealtAgain) {
  const { sheet, voids_seen, replaces, reason } = draft;
  const again = replaces ? { replaces, reason: reason ?? dealtAgain } : {};
  return { sheet, voids_seen, ...gameOf(draft).resultOf(draft), ...again };
}
