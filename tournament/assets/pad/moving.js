// Takes an event's unsent hands along when the server has a new address. A browser keeps each
// address's storage apart, so they travel after the # of a link.

import { phrase } from "../dom.js";
import { gameOf } from "./games.js";
import * as outbox from "./outbox.js";

const MARK = "#hands=";

const eventOf = (url) => url.split("/tables/")[0];

export function leaveFor(typed, url) {
  const host = typed?.normalize("NFKC").trim().replace(/^\w+:\/\//, "").split("/")[0];
  if (!host) return;
  const ours = outbox.unsent().filter((item) => eventOf(item.url) === eventOf(url));
  const hands = ours.map(({ table, game, number, names, body }) => ({ table, game, number, names, body }));
  const here = location.pathname + location.search;
  location.assign(`${location.protocol}//${host}${here}${MARK}${encodeURIComponent(JSON.stringify(hands))}`);
}

/** Anybody can make such a link, so each hand waits for the referee's word. */
export function unpack(destination) {
  if (!location.hash.startsWith(MARK)) return;
  const hands = JSON.parse(decodeURIComponent(location.hash.slice(MARK.length)));
  for (const { table, game, number, names, body } of hands.filter((hand) => /^[A-Z][\d-]+$/.test(hand.table))) {
    const at = (address) => address.replace(`/${destination.table}/`, `/${table}/`);
    const hand = { table, url: at(destination.url), page: at(destination.page), game, number: Number(number), names: [...names], body: { ...body, ...gameOf({ game }).resultOf(body) } };
    if (!outbox.holds(hand)) outbox.put(hand, { carried: true, detail: phrase("carried") });
  }
  history.replaceState(null, "", destination.page);
}
