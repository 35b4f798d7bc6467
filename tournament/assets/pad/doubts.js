// Hands that wait to be confirmed, players' queries, and what a player's pad leaves out.
// A table that the phone kept from version 0.1.0 has none of these keys.

import { ask } from "../api.js";
import { button, byId, element, phrase, redraw } from "../dom.js";
import { ignoreSecondTap } from "./double_taps.js";
import { describe } from "./outbox_view.js";

async function send(pad, path, body) {
  ignoreSecondTap();
  const { status, reply } = await ask("POST", pad.url + path, body);
  if (status !== 200) alert(reply.detail ?? phrase("not-through"));
  pad.sync();
}

function drawConfirming(pad, { number, version, entered_by: name }) {
  const { state, names, ownPage } = pad;
  const agree = button("", phrase("right"), () => send(pad, `hands/${number}/confirm/`, { sheet: state.sheet, version }));
  const mend = Object.assign(element("a", "button quiet", phrase("change")), { href: `${ownPage}${state.table}/hands/${number}/` });
  const words = element("p", "", phrase("unconfirmed", { number, name }));
  const result = describe({ game: state.game, names }, state.hands[number - 1]);
  const drawn = element("div", "notice warn", words, result, element("div", "actions", agree, state.as_player ? mend : ""));
  // A button that is left in place keeps its listener, and so the version that it confirms.
  return Object.assign(drawn, { id: `confirm-${state.sheet}-${number}-${version}` });
}

function drawQuery(pad, { id, player: name, number, words }) {
  const question = phrase("queried", { name, number, words });
  const answer = button("quiet", phrase("answer"), () => {
    const answer = prompt(`${question}\n${phrase("ask-answer")}`);
    if (answer !== null) send(pad, `queries/${id}/close/`, { answer });
  });
  return Object.assign(element("div", "notice warn request", element("p", "", question), answer), { id: `query-${id}` });
}

export function drawDoubts(pad) {
  const { as_player, to_confirm = [], queries = [] } = pad.state;
  const drawn = [...to_confirm.map((hand) => drawConfirming(pad, hand)), ...queries.map((query) => drawQuery(pad, query))];
  redraw(byId("doubts"), drawn);
  document.body.classList.toggle("as-player", Boolean(as_player));
}
