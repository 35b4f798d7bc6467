// The referee's pad. It joins three things that outlive the page: the table as the server last
// described it, the outbox, and the hand being tapped in.

import { ask, newId } from "../api.js";
import { byId, phrase } from "../dom.js";
import { drawEntry, isComplete } from "./entry.js";
import { leaveFor, unpack } from "./moving.js";
import * as outbox from "./outbox.js";
import { drawOutbox } from "./outbox_view.js";
import { nextLeader, orderOfPlay } from "./preview.js";
import { drawTable } from "./sheet_view.js";
import { shotClock } from "./shot_clock.js";
import { keep, recall } from "./storage.js";

const SYNC_MS = 2000;
const { table, url, pages } = byId("pad").dataset;
const DRAFT = `draft:${url}`;
const STATE = `state:${url}`;
const destination = { url, table, page: location.pathname + location.search };

let contact = { status: null, reply: {} };
let cannotKeep = false;
let wasReseated = false;
let clock = null;
let syncing = Promise.resolve();

const pad = {
  url,
  pages,
  state: recall(STATE),
  justSaved: null,

  get sheet() { return this.state?.sheet; },
  get names() { return this.state.seats.map((seat) => seat.occupants.at(-1).player); },
  get isOnline() { return contact.status === 200; },

  /** This sheet's hands that the server's description does not include yet. */
  get ahead() {
    return outbox.items().filter((item) => item.body.sheet === this.sheet && item.number > this.state.hands.length);
  },

  /** Once begun, a draft keeps its sheet and number, so that it can never pass for another hand. */
  get draft() { return recall(DRAFT) ?? this.blankDraft(); },

  blankDraft() {
    const { next_hand, next_replaces, hands_played } = this.state;
    const number = Math.max(next_hand, ...this.ahead.map((item) => item.number + 1));
    if (!next_hand || number > hands_played) return null;
    const replaces = number === next_hand ? next_replaces : null;
    const counts = { cards_left: this.names.map(() => null), at: 0, timed_out: null, failed_to_block: null };
    return { sheet: this.sheet, names: this.names, number, replaces, ...counts };
  },

  edit(changes) {
    this.justSaved = null;
    change(() => keep(DRAFT, { ...this.draft, ...changes }));
  },

  clear() { change(() => keep(DRAFT, null)); },

  reopen({ number, names, body }) {
    change(() => keep(DRAFT, { ...body, number, names, at: null }));
    scrollTo(0, 0);
  },

  /** The counts of a hand whose table was reseated, as a draft for the new sheet. */
  takeOver({ id, body: { cards_left, timed_out } }) {
    change(() => {
      keep(DRAFT, { ...this.blankDraft(), cards_left, timed_out, at: null });
      outbox.remove(id);
    });
  },

  sync() {
    draw();
    syncing = syncing.then(sync).catch(reportStorageError).finally(draw);
    return syncing;
  },
};

function reportStorageError(error) {
  if (!(error instanceof DOMException)) return reportError(error);
  cannotKeep = true;
}

function change(write) {
  try {
    write();
    cannotKeep = false;
  } catch (error) {
    reportStorageError(error);
  }
  draw();
}

function save() {
  const { draft } = pad;
  if (!draft || !isComplete(draft)) return;
  const { sheet, cards_left, timed_out, failed_to_block, replaces, number, names } = draft;
  const again = replaces ? { replaces, reason: draft.reason ?? phrase("dealt-again") } : {};
  const body = { sheet, cards_left, timed_out, failed_to_block, ...again };
  change(() => {
    outbox.put({ ...destination, number, names, body });
    keep(DRAFT, null);
    clock.stop();
  });
  pad.sync();
}

async function callOrganiser() {
  const { status, reply } = await ask("POST", `${url}calls/`, { id: newId() });
  if (status !== 201) alert(reply.detail ?? phrase("call-failed"));
  pad.sync();
}

async function sync() {
  await outbox.send();
  const saved = outbox.items().filter((item) => item.saved && item.url === url);
  contact = await outbox.reportTo(url);
  if (contact.status === 200 && !(contact.reply.table === table && contact.reply.seats)) contact.status = 0;
  if (contact.status !== 200) return;
  if (pad.state?.hands.length && contact.reply.sheet !== pad.sheet) [wasReseated, pad.justSaved] = [true, null];
  if (contact.reply.hands.length) wasReseated = false;
  pad.state = contact.reply;
  keep(STATE, pad.state);
  // Only now that the description includes them, or the hand's number would step back.
  outbox.remove(...saved.map((item) => item.id));
  pad.justSaved = saved.at(-1)?.number ?? pad.justSaved;
}

function drawHeading({ state, draft, names }) {
  byId("hand-number").textContent = draft ? phrase("hand", { table, number: draft.number, last: state.hands_played }) : table;
  byId("hand-facts").hidden = !draft;
  if (!draft) return;
  const before = pad.ahead.find((item) => item.number === draft.number - 1)?.body ?? state.hands[draft.number - 2];
  const leads = before ? phrase("leads", { name: names[nextLeader(state, draft.number - 1, before) - 1] }) : phrase("3d-leads");
  byId("hand-facts").textContent = `${leads} · ${orderOfPlay(state, draft.number).join("→")}`;
}

function drawContact() {
  const { status, reply } = contact;
  const count = outbox.unsent().length;
  const isOffline = status === 0 || status >= 500;
  const words = [status !== null && phrase(isOffline ? "offline" : "online"), count && phrase("unsent", { count })];
  byId("connection").textContent = words.filter(Boolean).join(" · ");
  byId("connection").className = isOffline || count ? "tag warn" : "";
  byId("moved").hidden = !(status === 0 && count);
  byId("reseated").hidden = !wasReseated;
  byId("signed-out").hidden = status !== 401;
  const trouble = cannotKeep ? phrase("cannot-keep")
    : status === 403 ? reply.detail
    : status === 404 ? phrase("not-seated")
    : isOffline && !pad.state ? phrase("never-loaded")
    : "";
  byId("trouble").textContent = trouble;
  byId("trouble").hidden = !trouble;
}

function draw() {
  drawContact();
  drawOutbox(pad);
  byId("table").hidden = byId("record").hidden = !pad.state;
  if (!pad.state) return;
  clock ??= shotClock({
    key: `clock:${url}`,
    secondsAllowed: () => pad.state.seconds_per_move,
    onTimeOut: () => pad.edit({ isTimeOut: true }),
  });
  drawHeading(pad);
  drawEntry(pad);
  drawTable(pad);
}

async function keepInStep() {
  await pad.sync();
  setTimeout(keepInStep, SYNC_MS);
}

byId("save").addEventListener("click", save);
byId("call").addEventListener("click", callOrganiser);
byId("move-over").addEventListener("click", () => leaveFor(prompt(phrase("ask-address")), url));
addEventListener("storage", draw);
change(() => unpack(destination));
keepInStep();
