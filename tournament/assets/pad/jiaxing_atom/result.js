// A hand of Jiaxing Atom: its `winners`, in the order of their seats.

/** A draft may also have the `count` that is being worked out. */
export const blank = () => ({ winners: [] });

export const resultOf = ({ winners }) => ({ winners: [...winners] });

export const movedResult = resultOf;

export const isSameResult = (one, other) => String(one.winners) === String(other.winners);

export const offender = () => null;

export const isBegun = (draft) => draft.winners.length > 0 || Boolean(draft.count);

export const isComplete = (draft) => draft.winners.length > 0 && draft.winners.length < draft.names.length;

/** From the server's table. A test holds this to `games/`. */
export function previewPoints(state, { winners }) {
  const [won, lost] = state.points_for_winners[winners.length];
  return state.seats.map((_, index) => (winners.includes(index + 1) ? won : lost));
}

export function previewTotals(state, hands) {
  const scores = hands.map((hand) => previewPoints(state, hand));
  return state.seats.map((_, index) => scores.reduce((sum, points) => sum + points[index], 0));
}
