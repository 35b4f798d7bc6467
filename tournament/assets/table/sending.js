// A move is kept on the phone, and sent again, until the server has stored it or refused it.
// It names its number and its deal, so that however late it arrives it is never another move.

import { keep, recall } from "../pad/storage.js";
import { currentView, pause, playUrl, request } from "./connection.js";

const KEY = `move:${playUrl}`;

/** What was left unsent when this page was last closed. */
export const leftOver = () => recall(KEY);

/** The move that `cards` would be now. While the banker is calling, that is the call. */
export function moveOf(cards) {
  const { hand, deal_id, seat, status, moves } = currentView();
  if (status === "calling") return { seat, cards: [], path: `${hand}/call/`, body: { deal_id, card: cards[0] } };
  return { seat, cards, path: `${hand}/moves/${moves.length + 1}/`, body: { deal_id, cards } };
}

/** The server's answer, whenever it comes. `onSilence` is called after each attempt that had none. */
export async function deliver(move, onSilence) {
  keep(KEY, move);
  for (;;) {
    const answer = await request("PUT", move.path, move.body);
    if (answer.isView || answer.refusal) {
      keep(KEY, null);
      return answer;
    }
    onSilence();
    await pause();
  }
}
