// What the pad has to say besides the hand: of the connection, and of what has happened at the table.

import { button, byId, element, phrase, redraw } from "../dom.js";
import { ignoreSecondTap } from "./double_taps.js";
import { gameOf } from "./games.js";
import { whyLeftBehind } from "./next_hand.js";
import * as outbox from "./outbox.js";
import { describe } from "./outbox_view.js";
import { isForgetful } from "./storage.js";

export function drawContact({ contact: { status, reply }, isOffline, state }) {
  const count = outbox.unsent().length;
  const words = [status !== null && phrase(isOffline ? "offline" : "online"), count && phrase("unsent", { count })];
  byId("connection").textContent = words.filter(Boolean).join(" · ");
  byId("connection").className = isOffline || count ? "tag warn" : "";
  byId("moved").hidden = !(status === 0 && count);
  byId("signed-out").hidden = status !== 401;
  byId("forgetful").hidden = !isForgetful();
  if (!isOffline) byId("my-tables").hidden = true;
  const trouble = status === 403 ? reply.detail
    : status === 404 ? phrase("not-seated")
    : isOffline && !state ? phrase("never-loaded")
    : "";
  byId("trouble").textContent = trouble;
  byId("trouble").hidden = !trouble;
}

function drawLeftBehind(pad, draft) {
  const words = element("p", "", `${phrase(whyLeftBehind(pad.state, draft), draft)} ${phrase(gameOf(draft).phrases.leftBehind, draft)}`);
  const dismiss = button("quiet", phrase("dismiss"), () => { ignoreSecondTap(); pad.keepDrafts(pad.open); });
  return element("div", "notice warn", element("div", "request", words, dismiss), describe(draft, draft));
}

function drawDispute({ state, pages, isOnline }, number) {
  const link = element("a", "strong", phrase("disputed", { table: state.table, number }));
  if (isOnline) link.href = `${pages}hands/${number}/record/`;
  return element("p", "notice warn", link);
}

export function drawNews(pad) {
  // It goes with the tap that saves hand 1, and not with the reply, which may come in the middle of a tap.
  byId("reseated").hidden = !pad.wasReseated || pad.ahead.length > 0;
  byId("marked").hidden = !pad.state.marked;
  redraw(byId("left-behind"), pad.leftBehind.map((draft) => drawLeftBehind(pad, draft)));
  redraw(byId("disputes"), (pad.state.disputed ?? []).map((number) => drawDispute(pad, number)));
}

/** The notices are below the keys, so a button above the hand counts them and quotes the first. */
export function drawWayToNotices({ draft }) {
  const notices = byId("notices").querySelectorAll(".notice:not([hidden]), .panel");
  byId("to-notices").hidden = !(draft && notices.length);
  if (!notices.length) return;
  redraw(byId("first-notice"), [new Text((notices[0].querySelector("h2, p") ?? notices[0]).textContent)]);
  redraw(byId("notice-count"), [new Text(phrase("to-read", { count: notices.length }))]);
}

/** Down to the notices at a tap, and back up to the hand with the answer to one. */
export function linkNotices() {
  byId("to-notices").addEventListener("click", () => {
    ignoreSecondTap();
    byId("notices").scrollIntoView();
  });
  byId("notices").addEventListener("click", ({ target }) => target.closest("button") && scrollTo(0, 0));
}
