// What the pad shows of a hand before the server has seen it. A test holds this to `games/`.

export function previewPoints(rules, { cards_left, timed_out, failed_to_block }) {
  const points = cards_left.map((cards) => rules.points_for_cards[cards]);
  if (timed_out) {
    const others = points.filter((_, index) => index !== timed_out - 1);
    points[timed_out - 1] = 2 * Math.max(...others);
  }
  if (failed_to_block) {
    const all = points.reduce((sum, each) => sum + each);
    return points.map((_, index) => (index === failed_to_block - 1 ? all : 0));
  }
  return points;
}

/** Each seat's lowest hands, as many as count. Its time-outs and missed blocks may have to be among them. */
export function previewTotals(rules, hands) {
  const scores = hands.map((hand) => previewPoints(rules, hand));
  return rules.seats.map((_, index) => {
    const isKept = (at) => rules.penalty_hands_always_count && (hands[at].timed_out ?? hands[at].failed_to_block) === index + 1;
    const points = scores.map((each) => each[index]);
    const kept = points.filter((_, at) => isKept(at));
    const lowestFirst = points.filter((_, at) => !isKept(at)).sort((one, other) => one - other);
    const room = Math.max((rules.hands_counted ?? hands.length) - kept.length, 0);
    return [...kept, ...lowestFirst.slice(0, room)].reduce((sum, each) => sum + each, 0);
  });
}

export function orderOfPlay(rules, number) {
  return rules.orders[number % 2];
}

/** The other three seats, in the order in which they play after this one. */
function seatsAfter(rules, number, seat) {
  const order = orderOfPlay(rules, number);
  return [...order, ...order].slice(order.indexOf(seat) + 1).slice(0, order.length - 1);
}

export function seatBeforeWinner(rules, number, cardsLeft) {
  return seatsAfter(rules, number, cardsLeft.indexOf(0) + 1).at(-1);
}

export function nextLeader(rules, number, { cards_left, timed_out }) {
  if (!timed_out) return cards_left.indexOf(0) + 1;
  return seatsAfter(rules, number, timed_out).reduce((best, seat) =>
    cards_left[seat - 1] < cards_left[best - 1] ? seat : best,
  );
}
