// Counts a sitting down to its stored times, by the server's clock: a device's own may be wrong.

import { givingUpAfter } from "./api.js";
import { keep, recall } from "./pad/storage.js";

const MINUTE_MS = 60_000;
const MOST_DELAY_MS = 2000;
const AHEAD = "server-ahead-ms";
let askedAt = -Infinity;
// Kept, so that a pad which reopens with no network still agrees with the hall.
let ahead = recall(AHEAD) ?? 0;

async function askTheTime(url) {
  askedAt = performance.now();
  const response = await fetch(url, { cache: "no-store", redirect: "error", signal: givingUpAfter(MOST_DELAY_MS) });
  const date = Date.parse(response.headers.get("Date"));
  if (!date || (await response.text()).trim() !== "ok") return;
  // The header is cut to the second, so a smaller difference is only that.
  const measured = date + 500 - Date.now();
  if (Math.abs(measured - ahead) > 1000) keep(AHEAD, (ahead = measured));
}

function onTheClock(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return new Date(seconds * 1000).toISOString().slice(seconds < 3600 ? 14 : 11, 19);
}

/** The state, and its words. There is none until an hour before the start. Play may begin early. */
function reading({ start, end, begun, waiting, running, over }, now) {
  const [toStart, toEnd] = [Date.parse(start) - now, Date.parse(end) - now];
  if (toStart > 60 * MINUTE_MS) return [];
  if (toStart > 1000 && !begun) return ["waiting", waiting.replace("{time}", onTheClock(toStart))];
  if (toEnd > 0) return [toEnd > 5 * MINUTE_MS ? "running" : "ending", running.replace("{time}", onTheClock(toEnd))];
  return toEnd <= 0 ? ["over", over] : [];
}

function draw() {
  const clock = document.getElementById("countdown");
  if (!clock) return;
  if (clock.dataset.start && performance.now() - askedAt > MINUTE_MS) askTheTime(clock.dataset.server).catch(() => {});
  const [state = "", words = ""] = reading(clock.dataset, Date.now() + ahead);
  clock.hidden = !state;
  clock.className = `countdown ${state}`;
  if (clock.textContent !== words) clock.textContent = words;
}

// A patch puts back the server's empty clock.
addEventListener("patched", draw, { capture: true });
setInterval(draw, 250);
draw();
