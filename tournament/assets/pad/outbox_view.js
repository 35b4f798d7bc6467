// Shows the hands that wait, plainly enough to type in elsewhere, and asks about those refused.

import { button, byId, element, phrase, redraw } from "../dom.js";
import * as outbox from "./outbox.js";

function describe(names, { cards_left, timed_out, failed_to_block }) {
  const counts = names.map((name, index) => element("li", "", element("span", "", name), element("b", "", cards_left[index])));
  const ruling = timed_out
    ? phrase("timed-out", { name: names[timed_out - 1] })
    : failed_to_block && phrase("not-blocked", { name: names[failed_to_block - 1] });
  return element("div", "", element("ol", "counts", ...counts), ruling ? element("p", "strong", ruling) : "");
}

function drawWaiting(item, pad) {
  const heading = element("div", "heading", element("b", "", phrase("item", item)), element("span", "tag warn", phrase("not-sent")));
  const change = item.body.sheet === pad.sheet ? button("quiet", phrase("change"), () => pad.reopen(item)) : "";
  return element("article", "panel unsent", heading, describe(item.names, item.body), change);
}

function drawConflict(item, pad) {
  const { problem } = item;
  const resolve = (className, key, change) => button(className, phrase(key), () => { change(); pad.sync(); });
  const part = (title, ...content) => element("div", "", element("h3", "", title), ...content);
  const mine = part(phrase("yours"), describe(item.names, item.body));
  const panel = (title, ...content) => element("article", "panel step", element("h2", "", phrase(title, item)), ...content);

  if (problem.version) {
    const stored = problem.void ? element("p", "", phrase("stored-void")) : describe(item.names, problem);
    const body = { ...item.body, replaces: problem.version, reason: phrase("chosen") };
    const choices = [
      resolve("", "keep-stored", () => outbox.remove(item.id)),
      resolve("quiet", "use-mine", () => outbox.update(item.id, { body, problem: null })),
    ];
    return panel("rival", part(phrase("stored", { who: problem.entered_by }), stored), mine, element("div", "actions", ...choices));
  }

  const wasReseated = problem.sheet && pad.state && item.url === pad.url && pad.sheet !== item.body.sheet;
  const choices = [
    wasReseated
      ? pad.blankDraft() ? resolve("quiet", "theirs", () => pad.takeOver(item)) : ""
      : resolve("", problem.carried ? "send" : "retry", () => outbox.update(item.id, { problem: null })),
    resolve("danger", "discard", () => confirm(phrase("sure")) && outbox.remove(item.id)),
  ];
  const now = wasReseated ? part(phrase("seated-now"), element("p", "", pad.names.join(" · "))) : "";
  return panel(problem.carried ? "check" : "refused", element("p", "", problem.detail), mine, now, element("div", "actions", ...choices));
}

export function drawOutbox(pad) {
  const unsent = outbox.unsent();
  const stamp = (item, drawn) => Object.assign(drawn, { id: `item-${item.id}` });
  redraw(byId("conflicts"), unsent.filter((item) => item.problem).map((item) => stamp(item, drawConflict(item, pad))));
  redraw(byId("outbox"), unsent.filter((item) => !item.problem).map((item) => stamp(item, drawWaiting(item, pad))));
}
