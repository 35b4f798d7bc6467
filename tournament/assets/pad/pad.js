// The referee's pad. It joins three things that outlive the page: the table as the server last
// described it, the outbox, and the drafts of hands being tapped in.

import { ask, newId } from "../api.js";
import { byId, phrase } from "../dom.js";
import { drawDoubts } from "./doubts.js";
import { drawBulletin } from "./bulletin.js";
import { ignoreSecondTap } from "./double_taps.js";
import { bodyOf, draftsKey, isBegun, isComplete } from "./draft.js";
import { drawEntry } from "./entry.js";
import { gameOf } from "./games.js";
import { leaveFor, unpack } from "./moving.js";
import { guardLinks, notePad } from "./my_tables.js";
import { handOf, isSameHand, namesAt, reconcile } from "./next_hand.js";
import { drawContact, drawNews, drawWayToNotices, linkNotices } from "./notices.js";
import { drawOnPhones, offerKeys, standAside } from "./on_phones.js";
import * as outbox from "./outbox.js";
import { drawOutbox } from "./outbox_view.js";
import { drawTable } from "./sheet_view.js";
import { shotClock } from "./shot_clock.js";
import { isForgetful, keep, recall } from "./storage.js";

const SYNC_MS = 2000;
const { table, url, pages, ownPage } = byId("pad").dataset;
const DRAFTS = draftsKey(url);
const STATE = `state:${url}`;
const destination = { url, table, page: location.pathname + location.search };

let syncing = Promise.resolve();

const isUnreachable = ({ status }) => status === 0 || status >= 500;

/** `draw` adds the table's `state`, and all that `reconcile` makes of it. */
const pad = {
  url,
  pages,
  ownPage,
  contact: { status: null, reply: {} },
  justSaved: null,
  wasReseated: false,

  get game() { return gameOf(this.state); },
  get names() { return namesAt(this.state); },
  get isOnline() { return this.contact.status === 200; },
  get isOffline() { return isUnreachable(this.contact); },

  keepDrafts(drafts) {
    keep(DRAFTS, drafts);
    draw();
  },

  /** Puts a draft on the keypad. One of another hand waits under it. */
  show(draft) {
    this.justSaved = null;
    this.keepDrafts([...this.leftBehind, ...without(this.open, draft), draft]);
  },

  edit(changes) { this.show({ ...this.draft, ...changes }); },

  /** Takes the draft off the keypad. What was under it is safe from a double tap on Save or Cancel. */
  clear() {
    this.keepDrafts(without(this.open, this.draft));
    if (!this.draft || isBegun(this.draft)) ignoreSecondTap();
  },

  reopen(item) {
    this.show({ ...handOf(item), names: item.names, at: null, isChange: true });
    scrollTo(0, 0);
  },

  /** The result of a hand whose table was reseated, as a draft for the new sheet. */
  takeOver({ id, body }) {
    this.show({ ...this.next, ...this.game.movedResult(body), at: null });
    outbox.remove(id);
  },

  sync() {
    draw();
    syncing = syncing.then(sync).catch(reportError).finally(draw);
    return syncing;
  },
};

const without = (drafts, hand) => drafts.filter((draft) => !isSameHand(draft, hand));

const clock = shotClock({
  url,
  current: () => pad.next && { hand: pad.next, seconds: pad.state.seconds_per_move, hasNoRuling: !pad.game.onTimeOut },
  onTimeOut: () => pad.show({ ...pad.next, ...pad.game.onTimeOut }),
});

function save() {
  const { draft } = pad;
  if (!draft || !isComplete(draft)) return;
  outbox.put({ ...destination, game: draft.game, number: draft.number, names: draft.names, body: bodyOf(draft, phrase("dealt-again")) });
  pad.clear();
  pad.sync();
}

async function callOrganiser() {
  const { status, reply } = await ask("POST", `${url}calls/`, { id: newId() });
  if (status !== 201) alert(reply.detail ?? phrase("call-failed"));
  pad.sync();
}

async function canReachServer() {
  const contact = pad.isOffline ? pad.contact : await ask("GET", url);
  if (!isUnreachable(contact)) return true;
  // The pad must know it too, or it would take away what is offered in the link's place.
  pad.contact = contact;
  draw();
  return false;
}

async function sync() {
  await outbox.send();
  const saved = outbox.items().filter((item) => item.saved && item.url === url);
  const { reply } = (pad.contact = await outbox.reportTo(url));
  if (pad.isOnline && !(reply.table === table && reply.seats)) pad.contact.status = 0;
  if (!pad.isOnline) return;
  if (pad.state?.hands.length && reply.sheet !== pad.state.sheet) pad.wasReseated = true;
  if (reply.hands.length) pad.wasReseated = false;
  keep(STATE, reply);
  notePad(destination);
  // Only now that the description includes them, or the hand's number would step back.
  outbox.remove(...saved.map((item) => item.id));
  pad.justSaved = saved.at(-1)?.number ?? pad.justSaved;
  if (pad.justSaved !== reply.hands.length) pad.justSaved = null;
}

function draw() {
  pad.state = recall(STATE);
  // Version 0.1.0 kept a single draft, and not a list.
  if (pad.state) Object.assign(pad, reconcile(pad.state, outbox.items(), [recall(DRAFTS) ?? []].flat()));
  if (pad.state) standAside(pad);
  drawContact(pad);
  drawOutbox(pad);
  byId("table").hidden = byId("record").hidden = !pad.state;
  if (!pad.state) return;
  document.body.dataset.game = pad.state.game;
  drawBulletin(pad.state);
  drawNews(pad);
  drawDoubts(pad);
  drawWayToNotices(pad);
  drawEntry(pad);
  drawOnPhones(pad);
  drawTable(pad);
  clock.draw();
}

async function keepInStep() {
  await pad.sync();
  setTimeout(keepInStep, SYNC_MS);
}

byId("save").addEventListener("click", save);
byId("call").addEventListener("click", callOrganiser);
byId("move-over").addEventListener("click", () => leaveFor(prompt(phrase("ask-address")), url));
addEventListener("storage", draw);
addEventListener("beforeunload", (event) => {
  if (isForgetful() && outbox.unsent().length) event.preventDefault();
});
linkNotices();
offerKeys(draw);
guardLinks(canReachServer);
unpack(destination);
keepInStep();
