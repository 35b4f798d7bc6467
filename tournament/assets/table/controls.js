// What a player can do: pass, play, call, ask for a hint, claim a redeal, and say that they are ready.

import { cardName } from "../cards.js";
import { byId, phrase } from "../dom.js";
import { DOUBLE_TAP_MS, ignoreSecondTap } from "../pad/double_taps.js";
import { calledCard, drawCalling, pickCall } from "./calling.js";
import { currentView, request } from "./connection.js";
import { choose, chosenCards, isSortedBySuit, switchSorting } from "./hand.js";
import { deliver, leftOver, moveOf } from "./sending.js";

const warning = byId("warning");
let isSending = false;
let isSettling = false;
let warnedOf = null;

/** Which move the table is waiting for. */
const momentOf = (view) => view && [view.deal_id, view.status, view.moves.length].join();
export const isOwnTurn = (view) => Boolean(view?.seat) && view.turn === view.seat && !view.clock?.is_paused;

/** Shows a sentence in the prompt's place, until the next is said or the player moves on. */
export function say(text = "", kind = "") {
  Object.assign(byId("message"), { textContent: text, className: kind });
}

/** Not `disabled`, which would throw a keyboard's focus away at the end of every turn. */
const allow = (id, isAllowed) => byId(id).setAttribute("aria-disabled", !isAllowed);

function drawButtons() {
  const view = currentView();
  const mayMove = isOwnTurn(view) && !isSending && !isSettling;
  const [isCalling, called] = [Boolean(view.may_call?.length), calledCard()];
  drawCalling(view);
  byId("play").textContent = isCalling ? phrase("call", { card: called ? cardName(called) : "" }) : phrase("play");
  byId("sort").textContent = phrase(isSortedBySuit() ? "by-rank" : "by-suit");
  byId("redeal").hidden = !view.may_redeal;
  allow("play", mayMove && Boolean(isCalling ? calledCard() : chosenCards().length));
  allow("pass", mayMove && view.may_pass);
  allow("hint", mayMove);
  allow("clear", chosenCards().length > 0 && !isSending);
  allow("anyway", mayMove);
}

/** The second half of a double tap must not answer a warning, nor make the next move. */
function settle() {
  isSettling = true;
  setTimeout(() => {
    isSettling = false;
    drawButtons();
  }, DOUBLE_TAP_MS);
  drawButtons();
}

async function send(move) {
  isSending = true;
  byId("card-table").classList.toggle("sending", move.cards.length > 0);
  say();
  settle();
  const { status, refusal } = await deliver(move, () => say(phrase("unsent"), "warn"));
  isSending = false;
  byId("card-table").classList.remove("sending");
  const isLate = status === 409 && !currentView().clock?.is_paused;
  say(isLate ? phrase("late") : (refusal ?? ""), "bad");
  drawButtons();
}

function makeMove(cards) {
  const found = currentView().warnings.find((each) => String(each.cards) === String(cards));
  if (!found) return send(moveOf(cards));
  warnedOf = moveOf(cards);
  byId("warning-text").textContent = found.message;
  byId("anyway").textContent = phrase(cards.length ? "play-anyway" : "pass-anyway");
  warning.showModal();
  settle();
}

async function showHint() {
  const moment = momentOf(currentView());
  const { reply, refusal } = await request("GET", "hint/");
  if (moment !== momentOf(currentView()) || isSending) return;
  if (!Array.isArray(reply.cards)) return say(refusal ?? phrase("no-answer"), "bad");
  if (currentView().status === "calling") pickCall(reply.cards[0]);
  else choose(reply.cards);
  drawButtons();
  say(reply.cards.length ? phrase("hint", { cards: reply.cards.map(cardName).join(" ") }) : phrase("hint-pass"), reply.cards.length ? "unseen" : "");
}

/** Sends anything but a move, once, and says so if it fails. True if it was done. */
export async function act(method, path, body) {
  ignoreSecondTap();
  say();
  const { isView, refusal } = await request(method, path, body);
  if (!isView) say(refusal ?? phrase("no-answer"), "bad");
  return isView;
}

const ACTIONS = {
  play: (view) => makeMove(view.status === "calling" ? [calledCard()] : chosenCards()),
  pass: () => makeMove([]),
  hint: showHint,
  sort: switchSorting,
  clear: () => choose([]),
  redeal: ({ hand, deal_id }) => act("POST", `${hand}/redeal/`, { deal_id }),
  ready: ({ next_hand }) => act("PUT", `${next_hand}/ready/`),
  "not-ready": ({ next_hand }) => act("DELETE", `${next_hand}/ready/`),
  reconsider: () => isSettling || warning.close(),
  anyway() {
    warning.close();
    send(warnedOf);
  },
};
for (const [id, action] of Object.entries(ACTIONS)) {
  byId(id).addEventListener("click", () => byId(id).getAttribute("aria-disabled") === "true" || action(currentView()));
}
byId("calling").addEventListener("change", drawButtons);
byId("hand").addEventListener("chosen", () => {
  if (!isSending) say();
  drawButtons();
});

export function drawControls(view, before) {
  if (momentOf(view) !== momentOf(before)) {
    if (warning.open) warning.close();
    if (!isSending) say();
  }
  // Closing the table, or voiding the hand before, takes the view back to an earlier hand.
  if (before?.turn && view.hand <= before.hand && before.deal_id !== view.deal_id) say(phrase("thrown-in"), "warn");
  const unsent = !before && leftOver();
  if (unsent && unsent.seat === view.seat && unsent.body.deal_id === view.deal_id) {
    if (isOwnTurn(view)) choose(unsent.cards);
    send(unsent);
  }
  drawButtons();
}
