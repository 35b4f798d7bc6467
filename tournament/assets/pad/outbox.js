// Hands wait here, in order, until our own server's reply names them.
//
// An item is {id, url, page, table, game, number, names, body}, and later has either `saved` or, if the
// server refused it, a `problem` that a person has to resolve. One outbox serves all of a phone's tables.

import { ask, newId } from "../api.js";
import { draftsKey } from "./draft.js";
import { gameOf } from "./games.js";
import { handOf, isSameHand, isSameRun } from "./next_hand.js";
import { keep, recall } from "./storage.js";

export const items = () => recall("outbox") ?? [];
export const unsent = () => items().filter((item) => !item.saved);

export const holds = (hand) => items().some((item) => isSameHand(handOf(item), handOf(hand)));

/** In place of the same hand, if that is still here. */
export function put(hand, problem = null) {
  const all = items();
  const earlier = all.findIndex((item) => isSameHand(handOf(item), handOf(hand)));
  all[earlier < 0 ? all.length : earlier] = { ...hand, id: newId(), saved: false, problem };
  keep("outbox", all);
}

export function update(id, changes) {
  keep("outbox", items().map((item) => (item.id === id ? { ...item, ...changes } : item)));
}

export function remove(...ids) {
  keep("outbox", items().filter((item) => !ids.includes(item.id)));
}

function confirms(reply, { game, number, body }) {
  return (
    reply.sheet === body.sheet &&
    reply.number === number &&
    reply.void === false &&
    gameOf({ game }).isSameResult(reply, body)
  );
}

export function isBeingChanged(item) {
  return [recall(draftsKey(item.url)) ?? []].flat().some((draft) => draft.isChange && isSameHand(draft, handOf(item)));
}

const addressOf = (item) => `${item.url}hands/${item.number}/`;

/** Whether the stored hand that it clashed with has been replaced since. */
async function hasNewRival(item) {
  if (!item.problem.version) return false;
  const { reply } = await ask("GET", addressOf(item));
  return Boolean(reply.version) && (reply.version !== item.problem.version || reply.sheet !== item.problem.sheet);
}

/** Sends what can be sent. A hand with a problem, or being changed, holds back those played on from it. */
export async function send() {
  const stuck = [];
  for (const { id } of unsent().sort((one, other) => one.number - other.number)) {
    const item = items().find((each) => each.id === id);
    if (!item || stuck.some((body) => isSameRun(body, item.body))) continue;
    if (!isBeingChanged(item) && (!item.problem || (await hasNewRival(item)))) {
      const { status, reply } = await ask("PUT", addressOf(item), item.body);
      // Change was tapped while it was on its way. Sending it again will say how things stand.
      if (isBeingChanged(item)) return;
      if ([200, 201].includes(status) && confirms(reply, item)) {
        update(id, { saved: true });
        continue;
      }
      // Anything else is a lost reply, a sign-in that has run out, or not our server at all.
      if (![400, 403, 404, 409].includes(status) || !reply.detail) return;
      update(id, { problem: status === 404 ? { ...reply, isGone: true } : reply });
    }
    stuck.push(item.body);
  }
}

/** Asks for a table's sheet. What still waits here for it shows on the organiser's control page. */
export function reportTo(url) {
  const waiting = unsent().filter((item) => item.url === url);
  const refused = waiting.filter((item) => item.problem).map((item) => item.number);
  return ask("GET", `${url}?unsent=${waiting.length}&refused=${refused}`);
}
