// Steps through a replay. The server has worked out every step, so there is no rule here.

import { drawCard } from "./cards.js";
import { byId, element, phrase } from "./dom.js";

const { verdict, steps } = JSON.parse(byId("replay-data").textContent);
const seats = [...document.querySelectorAll(".replay-seat")];
const slider = byId("move");
const showSides = byId("show-sides");
const NOTICES = { info: "notice", warning: "notice warn", illegal: "notice bad" };

function sideOf(step, seat) {
  if (!step.known_banker_side) return null;
  const bankerSide = showSides.checked ? verdict.banker_side : step.known_banker_side;
  if (bankerSide.includes(seat)) return phrase("banker-side");
  return showSides.checked || step.sides_revealed ? phrase("other-side") : null;
}

function drawSeat(step, row, seat) {
  const held = step.held[seat - 1];
  const tags = [
    phrase("cards", { count: held.length }),
    step.captured && phrase("captured", { points: step.captured[seat - 1] }),
    sideOf(step, seat),
    step.turn === seat && phrase("to-move"),
  ];
  row.querySelector(".tags").replaceChildren(...tags.filter(Boolean).map((tag) => element("span", "tag", tag)));
  row.querySelector(".faces").replaceChildren(...held.map(drawCard));
  row.classList.toggle("moved", step.seat === seat);
}

function show(index) {
  slider.value = index;
  const step = steps[slider.valueAsNumber];
  byId("table-top").dataset.level = step.legal
    ? step.notes.some((note) => note.level === "warning") ? "warning" : "info"
    : "illegal";
  byId("move-number").textContent = phrase("move", { move: step.move, last: steps.length - 1 });
  byId("move-text").textContent = step.text;
  byId("played").replaceChildren(...step.cards.map(drawCard));

  const justPlayed = step.legal && step.action === "play";
  const toBeat = justPlayed ? null : step.to_beat;
  byId("to-beat").replaceChildren(
    ...(toBeat ? [element("span", "", phrase(`to-beat-${toBeat.seat}`)), ...toBeat.cards.map(drawCard)] : []),
  );
  byId("trick-points").textContent = step.trick_points ? phrase("trick", { points: step.trick_points }) : "";
  byId("notes").replaceChildren(...step.notes.map((note) => element("p", NOTICES[note.level], note.message)));
  seats.forEach((row, position) => drawSeat(step, row, position + 1));
}

const moves = {
  first: () => 0,
  back: () => slider.valueAsNumber - 1,
  next: () => slider.valueAsNumber + 1,
  last: () => steps.length - 1,
};
const KEYS = { Home: moves.first, ArrowLeft: moves.back, ArrowRight: moves.next, End: moves.last };

for (const [id, target] of Object.entries(moves)) byId(id).addEventListener("click", () => show(target()));
for (const jump of document.querySelectorAll("[data-move]")) {
  jump.addEventListener("click", () => {
    show(jump.dataset.move);
    byId("table-top").scrollIntoView({ block: "nearest" });
  });
}
for (const input of [slider, showSides]) input?.addEventListener("input", () => show(slider.value));
document.addEventListener("keydown", (event) => {
  if (KEYS[event.key] && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    show(KEYS[event.key]());
  }
});
show(0);
