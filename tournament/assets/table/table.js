// The card table. It draws whatever view its routes give, and holds no rule of either game.
// A page that adds buttons of its own imports what is exported here.

import { byId, phrase } from "../dom.js";
import { secondsLeft, setClock } from "./clock.js";
import { currentView, follow, onView } from "./connection.js";
import { drawControls, isOwnTurn } from "./controls.js";
import { drawHand } from "./hand.js";
import { drawOutcome } from "./outcome.js";
import { drawPile } from "./pile.js";
import { drawSeats } from "./seats.js";

export { secondsLeft } from "./clock.js";
export { currentView, onView } from "./connection.js";
export { act, say } from "./controls.js";

const table = byId("card-table");
const title = document.title;

/** A screen reader repeats a live region that is written again, even with the same words. */
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function drawPrompt() {
  const { clock, prompt = "" } = currentView() ?? {};
  const isLate = Boolean(clock) && secondsLeft() <= 0;
  write("prompt", clock?.is_paused ? phrase("paused") : isLate ? phrase("time-up", { prompt }) : prompt);
}

setInterval(drawPrompt, 200);

onView((view, before) => {
  table.dataset.status = view.status;
  table.classList.toggle("seated", Boolean(view.seat));
  table.classList.toggle("own-turn", isOwnTurn(view));
  document.title = isOwnTurn(view) ? `${phrase("your-turn")} · ${title}` : title;
  if (isOwnTurn(view) && before && !isOwnTurn(before)) navigator.vibrate?.(60);
  write("hand-number", phrase("hand", { number: view.hand }));
  byId("paused").hidden = !view.clock?.is_paused;
  byId("unseated").hidden = Boolean(view.seat);
  byId("own").hidden = !(view.seat && view.turn);

  drawSeats(view);
  setClock(view);
  drawPrompt();
  drawOutcome(view);
  drawHand(view, before);
  drawPile(view, before);
  drawControls(view, before);
});

follow(({ isView, refusal }) => {
  byId("lost").hidden = isView || Boolean(refusal);
  byId("shut").hidden = !refusal;
  if (isView || refusal) table.classList.toggle("shut", Boolean(refusal));
});
