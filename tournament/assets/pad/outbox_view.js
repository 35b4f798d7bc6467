// Shows the hands that wait, plainly enough to type in elsewhere, and asks about those refused.

import { button, byId, element, phrase, redraw } from "../dom.js";
import { ignoreSecondTap } from "./double_taps.js";
import { gameOf } from "./games.js";
import * as outbox from "./outbox.js";

/** A result, for the players of this draft or outbox item. */
export function describe(subject, result) {
  const { names } = subject;
  const game = gameOf(subject);
  const counts = names.map((name, index) => element("li", "", element("span", "", name), element("b", "", game.figureOf(result, index) ?? "–")));
  const ruling = game.rulingOn(result, names);
  return element("div", "", element("ol", "counts", ...counts), ruling ? element("p", "strong", ruling) : "");
}

function drawWaiting(item, pad) {
  const heading = element("div", "heading", element("b", "", phrase(gameOf(item).phrases.item, item)), element("span", "tag warn", phrase("not-sent")));
  const change = item.body.sheet === pad.state?.sheet ? button("quiet", phrase("change"), () => { ignoreSecondTap(); pad.reopen(item); }) : "";
  const held = outbox.isBeingChanged(item) ? element("p", "hint", phrase("held")) : "";
  return element("article", "panel unsent", heading, describe(item, item.body), held, change);
}

function drawConflict(item, pad) {
  const { problem } = item;
  const resolve = (className, key, change) => button(className, phrase(key), () => { ignoreSecondTap(); change(); pad.sync(); });
  const part = (title, ...content) => element("div", "", element("h3", "", title), ...content);
  const mine = part(phrase("yours"), describe(item, item.body));
  const panel = (title, ...content) => element("article", "panel step", element("h2", "", phrase(title, item)), ...content);

  if (problem.version) {
    const stored = problem.void ? element("p", "", phrase("stored-void")) : describe(item, problem);
    const body = { ...item.body, voids_seen: null, replaces: problem.version, reason: phrase("chosen") };
    const choices = [
      resolve("", "keep-stored", () => outbox.remove(item.id)),
      resolve("quiet", "use-mine", () => outbox.update(item.id, { body, problem: null })),
    ];
    return panel("rival", part(phrase("stored", { who: problem.entered_by }), stored), mine, element("div", "actions", ...choices));
  }

  const discard = button("danger", phrase("discard"), () => {
    if (!confirm(phrase("sure"))) return;
    outbox.remove(item.id);
    pad.sync();
  });
  const isHere = pad.state && item.url === pad.url;
  if (problem.voids_seen) {
    const body = { ...item.body, voids_seen: null };
    const isTooEarly = isHere && pad.next && pad.next.number < item.number;
    const send = isTooEarly ? "" : resolve("quiet", "send-again", () => outbox.update(item.id, { body, problem: null }));
    const advice = isTooEarly ? phrase("replay-first", pad.next) : phrase("if-it-stands");
    return panel("refused", element("p", "", `${problem.detail} ${advice}`), mine, element("div", "actions", send, discard));
  }

  const wasReseated = problem.sheet && isHere && pad.state.sheet !== item.body.sheet;
  const choices = [
    wasReseated
      ? pad.next ? resolve("quiet", "theirs", () => pad.takeOver(item)) : ""
      : resolve("", problem.carried ? "send" : "retry", () => outbox.update(item.id, { problem: null })),
    discard,
  ];
  const now = wasReseated ? part(phrase("seated-now"), element("p", "", pad.names.join(" · "))) : "";
  const cause = problem.isGone ? phrase("not-seated") : problem.detail;
  return panel(problem.carried ? "check" : "refused", element("p", "", cause), mine, now, element("div", "actions", ...choices));
}

export function drawOutbox(pad) {
  const unsent = outbox.unsent();
  const stamp = (item, drawn) => Object.assign(drawn, { id: `item-${item.id}` });
  redraw(byId("conflicts"), unsent.filter((item) => item.problem).map((item) => stamp(item, drawConflict(item, pad))));
  redraw(byId("outbox"), unsent.filter((item) => !item.problem).map((item) => stamp(item, drawWaiting(item, pad))));
}
