// Takes a hand's moves by taps. Every check is the server's: there is no rule here.

import { ask } from "./api.js";
import { cardName, isRed } from "./cards.js";
import { button, byId, element, phrase, redraw } from "./dom.js";
import { ignoreSecondTap } from "./pad/double_taps.js";
import { handAt } from "./pad/next_hand.js";
import { reportTo } from "./pad/outbox.js";
import { shotClock } from "./pad/shot_clock.js";

const page = JSON.parse(byId("page").textContent);
const number = Number(byId("recorder-status").dataset.number);
const HEARTBEAT_MS = 2000;
/** Longer than a double tap, and shorter than the time between two players' passes. */
const BETWEEN_MOVES_MS = 350;
const RETRY_MS = 2000;
const SUIT_ROWS = ["S", "H", "C", "D"];

let progress = null;
/** The table, as the server last described it. */
let table = null;
/** Who was to lead when the page opened. */
let firstLeader = null;
let picked = [];
/** Who the recorder says holds 3♦, until the first play tells the server. */
let opener = null;
/** Once the moves are over: each seat's cards left, as far as they have been given. */
let left = null;
let trouble = "";
let isBusy = false;
let wasAnswered = true;

const nameOf = (seat) => page.names[seat - 1];
const turn = () => progress.turn ?? (progress.moves.length ? null : opener);
const taken = () => [...progress.seen, ...(left ?? []).flat()];
const isInPlay = () => table?.sheet === page.sheet && table.next_hand === number;
const isSomeonesTurn = () => progress && !left && !progress.is_over && !progress.illegal && turn();

const clock = shotClock({
  url: page.table_url,
  current: () => isInPlay() && isSomeonesTurn() && { hand: handAt(table, number), seconds: table.seconds_per_move },
  onTimeOut: () => isBusy || move({ timeout: true }),
});

async function request(method, url, body) {
  isBusy = true;
  draw();
  const { status, reply } = await ask(method, url, body && { ...body, sheet: page.sheet });
  const isOurs = status === 200 && reply.version !== undefined;
  trouble = isOurs ? "" : (reply.detail ?? phrase("no-contact"));
  if (status === 409 && progress) await catchUp();
  [isBusy, wasAnswered] = [false, status !== 0];
  return isOurs ? reply : null;
}

async function catchUp() {
  const { reply } = await ask("GET", page.moves_url);
  if (!reply.moves || reply.version === progress.version) return;
  [progress, picked, left, opener] = [reply, [], null, null];
  // The change that the server speaks of may be this phone's own, whose reply was lost.
  if (!wasAnswered && progress.moves.length) trouble = phrase("caught-up");
  clock.stop();
}

async function setMoves(moves) {
  const reply = await request("PUT", page.moves_url, { moves, replaces: progress.version });
  if (reply) {
    [progress, picked, left] = [reply, [], null];
    if (clock.isRunning()) clock.start();
    else clock.stop();
  }
  draw();
}

const move = (made) => setMoves([...progress.moves, { seat: turn(), ...made }]);

async function finish(cardsLeft) {
  if (await request("POST", page.finish_url, { version: progress.version, ...(cardsLeft && { cards_left: cardsLeft }) })) {
    return location.assign(page.verdict_url);
  }
  draw();
}

/** Moves past the seats whose cards need no asking: those that are out, and the last that is not. */
function collect(given) {
  [left, picked] = [given, []];
  while (left.length < progress.hidden.length) {
    const rest = page.pack.filter((card) => !taken().includes(card));
    const count = progress.hidden[left.length];
    if (count !== 0 && count !== rest.length) break;
    left.push(rest.slice(0, count));
  }
  draw();
}

function currentStep() {
  const action = (className, key, onTap, isReady = true) => Object.assign(button(className, phrase(key), onTap), { disabled: !isReady || isBusy });
  const undo = action("quiet", "undo", () => setMoves(progress.moves.slice(0, -1)), progress.moves.length > 0);
  const back = action("quiet", "back", () => { [left, picked] = [null, []]; draw(); });

  if (left?.length === progress.hidden.length) {
    const lines = left.map((cards, index) => `${page.names[index]}: ${cards.map(cardName).join(" ") || "–"}`);
    return { lines: [phrase("check-left"), ...lines], buttons: [back, action("", "judge", () => finish(left))] };
  }
  if (left) {
    const count = progress.hidden[left.length];
    const next = action("", "next", () => collect([...left, picked]), picked.length === count);
    return { lines: [phrase("ask-left", { name: nameOf(left.length + 1), count })], buttons: [back, next], showsPack: true };
  }
  if (progress.is_over || progress.illegal) {
    const buttons = [undo, action(progress.has_deal || progress.illegal ? "quiet" : "", progress.illegal ? "let-stand" : "give-left", () => collect([]))];
    if (progress.has_deal) buttons.push(action("", "use-deal", () => finish(null)));
    return { lines: progress.illegal ? [] : [phrase("over"), progress.last_move], buttons };
  }
  if (!turn()) {
    const choose = (name, index) => button("quiet", name, () => { opener = index + 1; draw(); });
    return { lines: [phrase("ask-opener")], buttons: page.names.map(choose) };
  }
  const toBeat = progress.to_beat.length ? phrase("to-beat", { cards: progress.to_beat.map(cardName).join(" ") }) : "";
  const buttons = [
    progress.turn ? undo : action("quiet", "back", () => { opener = null; draw(); }),
    action("quiet", "time-out", () => move({ timeout: true })),
    action("quiet", "pass", () => move({ cards: [] })),
    action("", "play", () => move({ cards: picked }), picked.length > 0),
  ];
  const toMove = phrase("to-move", { seat: turn(), name: nameOf(turn()), count: progress.hidden[turn() - 1] });
  return { lines: [toMove, toBeat || progress.last_move || ""], buttons, showsPack: true };
}

function drawPack() {
  return SUIT_ROWS.flatMap((suit) => {
    const keys = page.pack.filter((card) => card.endsWith(suit)).map((card) => {
      const key = button(isRed(card) ? "red" : "", cardName(card), () => {
        picked = picked.includes(card) ? picked.filter((each) => each !== card) : [...picked, card];
        draw();
      });
      key.disabled = isBusy || taken().includes(card);
      key.setAttribute("aria-pressed", picked.includes(card));
      return key;
    });
    return [...keys, element("span", "")];
  });
}

/** A correction of the hand before can change who leads this one. */
function drawNewLeader({ leader, moves: [first] }) {
  const hasChanged = leader && leader !== (first?.seat ?? firstLeader);
  byId("new-leader").hidden = !hasChanged;
  if (!hasChanged) return;
  const advice = first ? phrase("led-by-another", { name: nameOf(first.seat) }) : "";
  redraw(byId("new-leader"), [new Text(`${phrase("new-leader", { name: nameOf(leader) })} ${advice}`)]);
}

function draw() {
  const problem = trouble || (!left && progress?.illegal) || "";
  byId("trouble").textContent = problem;
  byId("trouble").hidden = !problem;
  if (!progress) return;
  drawNewLeader(progress);
  const { lines, buttons, showsPack } = currentStep();
  redraw(byId("recorder-status"), lines.map((line, index) => element("p", index ? "" : "strong", line)));
  redraw(byId("pack"), showsPack ? drawPack() : []);
  byId("buttons").replaceChildren(...buttons);
  clock.draw();
}

async function report() {
  const { reply } = await reportTo(page.table_url);
  if (reply.seats) table = reply;
}

async function keepInStep() {
  await report();
  if (!progress || isBusy || !isInPlay() || table.next_leader === progress.leader) return;
  progress = (await request("GET", page.moves_url)) ?? progress;
  draw();
}

async function load() {
  [progress] = await Promise.all([request("GET", page.moves_url), report()]);
  firstLeader = progress?.leader;
  draw();
  if (!progress) setTimeout(load, RETRY_MS);
}

byId("buttons").addEventListener("click", () => ignoreSecondTap(BETWEEN_MOVES_MS));
load();
setInterval(keepInStep, HEARTBEAT_MS);
