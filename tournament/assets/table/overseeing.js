// What a referee or a dealer can do at the card table. Each request names the hand, the deal or the
// move that was on the screen, so that one which is late or repeated is refused, or changes nothing.

import { byId, redraw } from "../dom.js";
import { nameOf } from "./seats.js";
import { act, currentView, onView, secondsLeft } from "./table.js";

const DOUBLE_TAP_MS = 500;
let isBusy = false;
let toVoid = null;

const label = (id, text) => redraw(byId(id), [new Text(text)]);

/** One at a time. The reply puts another button under the second half of a double tap. */
async function send(method, path, body) {
  if (isBusy) return false;
  isBusy = true;
  const isDone = await act(method, path, body);
  setTimeout(() => (isBusy = false), DOUBLE_TAP_MS);
  return isDone;
}

function draw(view) {
  const unready = view.seats.flatMap((seat, index) => (seat.is_ready || seat.is_computer ? [] : [nameOf(view, index + 1)]));
  const { words, comma } = byId("unready").dataset;
  byId("overseeing").hidden = !view.turn && !view.next_hand;
  byId("deal").hidden = !view.next_hand;
  byId("pause").hidden = byId("void").hidden = !view.turn;
  byId("unready").hidden = !(view.next_hand && view.deals_when_ready && unready.length);
  byId("stand-ins").hidden = !view.seats.some((seat) => seat.is_stand_in);
  byId("computer").checked = view.seats.some((seat) => seat.is_computer);
  label("deal", byId("deal").dataset.words.replace("{number}", view.next_hand));
  label("pause", byId("pause").dataset[view.clock?.is_paused ? "resume" : "pause"]);
  label("unready", words.replace("{names}", () => unready.join(comma)));
  offerTimeOut();
  if (!view.turn || view.deal_id !== toVoid?.deal_id) byId("voiding").close();
}

/** The clock never rules. A dealer's page has no such button. */
function offerTimeOut() {
  const left = secondsLeft();
  byId("time-out")?.toggleAttribute("hidden", !(currentView()?.may_time_out && left !== null && left <= 0));
}

const ACTIONS = {
  deal: ({ next_hand }) => send("POST", "", { hand: next_hand, sheet: byId("sheet").dataset.id }),
  pause: ({ hand, deal_id, clock }) => send("PUT", `${hand}/pause/`, { deal_id, paused: !clock?.is_paused }),
  keep: () => byId("voiding").close(),
  void(view) {
    if (isBusy) return;
    toVoid = view;
    byId("voiding").showModal();
  },
  async computer() {
    await send("PUT", "computer/", { plays: byId("computer").checked });
    draw(currentView());
  },
  "time-out"(view) {
    const question = byId("time-out").dataset.question.replace("{name}", () => nameOf(view, view.turn));
    if (confirm(question)) send("PUT", `${view.hand}/moves/${view.moves.length + 1}/time-out/`, { deal_id: view.deal_id });
  },
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id)?.addEventListener("click", () => action(currentView()));

byId("voiding").addEventListener("submit", async (event) => {
  event.preventDefault();
  byId("voiding").close();
  // A reason that was not stored is still there for the next try.
  if (await send("POST", `${toVoid.hand}/void/`, { deal_id: toVoid.deal_id, reason: byId("reason").value })) event.target.reset();
});

onView(draw);
setInterval(offerTimeOut, 200);
