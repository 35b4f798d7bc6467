// What the organiser tells every pad: a notice, and the times of this sitting.

import "../countdown.js";
import { byId } from "../dom.js";
import { keep, recall } from "./storage.js";

const READ = `notice-read:${byId("pad").dataset.url}`;

/** The notice lies over the top of the page until it is dismissed, so that no key moves. */
export function drawBulletin({ notice = "", sitting, hands }) {
  if (recall(READ) && recall(READ) !== notice) keep(READ, null);
  if (byId("bulletin-text").textContent !== notice) byId("bulletin-text").textContent = notice;
  byId("bulletin").hidden = !notice || recall(READ) === notice;
  Object.assign(byId("countdown").dataset, { start: sitting?.starts_at ?? "", end: sitting?.ends_at ?? "", begun: hands.length ? "true" : "" });
}

byId("bulletin-read").addEventListener("click", () => {
  keep(READ, byId("bulletin-text").textContent);
  byId("bulletin").hidden = true;
});
