// "Work it out": the referee counts the points, and the server's engine says who has won.
// What is typed is kept in the draft, so it outlives a reload and goes when its hand does.

import { ask } from "../../api.js";
import { byId, element, phrase } from "../../dom.js";
import { ignoreSecondTap } from "../double_taps.js";

const dialog = () => byId("working");
const controls = (name) => [...dialog().querySelectorAll(`[name="${name}"]`)];
const FIELDS = ["banker_side", "place", "captured", "held"];

const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
const typed = () => Object.fromEntries(FIELDS.map((name) => [name, controls(name).map(valueOf)]));
const seatsWhere = (values, isWanted) => values.flatMap((value, index) => (isWanted(value) ? [index + 1] : []));

/** A Chinese keyboard may type wide digits. */
const pointsIn = (text) => Number(text.normalize("NFKC"));

function bodyOf({ banker_side, place, captured, held }) {
  return {
    banker_side: seatsWhere(banker_side, Boolean),
    first_out: place.indexOf("first") + 1 || null,
    out: seatsWhere(place, Boolean),
    captured: captured.map(pointsIn),
    held: held.map((text, index) => (place[index] ? 0 : pointsIn(text))),
  };
}

/** The desk draws for the server's next hand, which is not the pad's while hands wait to be sent. */
export const drawnDeal = ({ state, draft }) => (draft && draft.number === state.deal?.hand ? state.deal : null);

function close() {
  ignoreSecondTap();
  dialog().close();
}

function say(className, sentences) {
  byId("worked-out").className = className;
  byId("worked-out").replaceChildren(...sentences.map((sentence) => element("p", "", sentence)));
}

/** Any change takes the last answer away, so that none stands beside figures that did not give it. */
function drawCount() {
  const count = typed();
  const { captured, held } = bodyOf(count);
  controls("held").forEach((control, index) => { control.disabled = Boolean(count.place[index]); });
  byId("counted").textContent = phrase("counted", { total: [...captured, ...held].reduce((sum, each) => sum + (each || 0), 0) });
  byId("use-winners").hidden = true;
  byId("ask-engine").hidden = false;
  say("", []);
}

function onInput(pad, { target }) {
  // Only one went out first.
  if (target.value === "first") for (const other of controls("place")) if (other !== target && other.value === "first") other.value = "out";
  pad.edit({ count: typed() });
  drawCount();
}

async function askEngine(pad) {
  const [asking, body] = [dialog(), bodyOf(typed())];
  const { status, reply } = await ask("POST", `${pad.url}work-out/`, body);
  if (dialog() !== asking || JSON.stringify(body) !== JSON.stringify(bodyOf(typed()))) return;
  if (status === 200 && reply.winners) {
    const names = reply.winners.map((seat) => pad.names[seat - 1]).join(phrase("comma"));
    const banker = drawnDeal(pad)?.banker;
    const doubts = banker && !body.banker_side.includes(banker) ? [phrase("banker-left-out", { seat: banker, name: pad.names[banker - 1] })] : [];
    say(doubts.length ? "notice warn" : "notice good", [...reply.reasons, phrase("they-win", { names }), ...doubts]);
    byId("ask-engine").hidden = true;
    byId("use-winners").hidden = false;
    byId("use-winners").onclick = () => {
      pad.edit({ winners: reply.winners });
      close();
    };
  } else {
    say("notice bad", [reply.detail ?? phrase("work-out-offline")]);
  }
  dialog().scrollTo(0, dialog().scrollHeight);
}

const handKey = (draft) => (draft ? `${draft.sheet} ${draft.number} ${draft.voids_seen}` : "");

const dealKey = (pad) => JSON.stringify(drawnDeal(pad));

export function openWorking(pad) {
  const { count } = pad.draft;
  dialog()?.remove();
  document.body.append(byId("blank-working").content.cloneNode(true));
  const form = dialog().querySelector("form");
  controls("banker_side").forEach((control, index) => { control.checked = index + 1 === drawnDeal(pad)?.banker; });
  for (const name of count ? FIELDS : []) {
    controls(name).forEach((control, index) => { control[control.type === "checkbox" ? "checked" : "value"] = count[name][index]; });
  }
  dialog().querySelectorAll(".name").forEach((name, index) => { name.textContent = `${index + 1} · ${pad.names[index]}`; });
  form.oninput = (event) => onInput(pad, event);
  form.onsubmit = (event) => { event.preventDefault(); askEngine(pad); };
  byId("close-working").onclick = close;
  Object.assign(dialog().dataset, { hand: handKey(pad.draft), deal: dealKey(pad) });
  drawCount();
  ignoreSecondTap();
  dialog().showModal();
}

/** Another phone may save the hand meanwhile. These counts must not then go to the next one. */
export function drawWorking(pad) {
  if (!dialog()?.open) return;
  if (dialog().dataset.hand !== handKey(pad.draft)) return close();
  if (dialog().dataset.deal === dealKey(pad)) return;
  dialog().dataset.deal = dealKey(pad);
  drawCount();
  say("notice warn", [phrase("deal-changed")]);
}
