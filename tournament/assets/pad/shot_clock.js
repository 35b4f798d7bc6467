// The clock for one move. It counts to a stored deadline, so a reload or a sleep does not move it.
// It never rules: when time is up it only offers the referee the time-out.
// The pad and the recorder of a table share it.

import { byId, phrase, redraw } from "../dom.js";
import { isSameHand } from "./next_hand.js";
import { keep, recall } from "./storage.js";

const WARN_SECONDS = 10;
const SIGNALS = { warning: { pitch: 660, buzz: [200] }, out: { pitch: 330, buzz: [400, 100, 400] } };

/**
 * `current` returns the `hand` in play and the `seconds` for a move, or nothing if there is none.
 * It adds `hasNoRuling` in a game that has no time-out to offer.
 */
export function shotClock({ url, current, onTimeOut }) {
  const key = `clock:${url}`;
  let audio = null;

  function signal({ pitch, buzz }) {
    navigator.vibrate?.(buzz);
    if (!audio) return;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    tone.connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + buzz.reduce((sum, each) => sum + each) / 1000);
  }

  /** Null unless the clock was started in the hand that is in play. */
  function deadline() {
    const started = recall(key);
    return started && current() && isSameHand(started, current().hand) ? started.deadline : null;
  }

  function draw() {
    const clock = byId("clock");
    clock.hidden = !current();
    if (clock.hidden) return;
    const { seconds, hasNoRuling } = current();
    const left = Math.ceil((deadline() - Date.now()) / 1000);
    const phase = !deadline() ? "idle" : left <= 0 ? "out" : left <= Math.min(WARN_SECONDS, seconds / 2) ? "warning" : "running";
    if (clock.dataset.phase && phase !== clock.dataset.phase && SIGNALS[phase]) signal(SIGNALS[phase]);
    clock.dataset.phase = phase;
    const label =
      phase === "idle" ? phrase("clock-idle", { seconds })
      : phase === "out" ? phrase("clock-out")
      : phrase("clock-running", { seconds: left });
    redraw(byId("clock-start"), [new Text(label)]);
    byId("clock-stop").hidden = phase === "idle";
    byId("clock-rule").hidden = phase !== "out" || Boolean(hasNoRuling);
  }

  function start() {
    const { hand: { sheet, number, voids_seen }, seconds } = current();
    keep(key, { sheet, number, voids_seen, deadline: Date.now() + 1000 * seconds });
    draw();
  }

  function stop() {
    keep(key, null);
    draw();
  }

  // A browser allows sound only once it has been tapped, which after a reload may be anywhere.
  addEventListener("click", () => { audio ??= new AudioContext(); audio.resume(); });
  byId("clock-start").addEventListener("click", start);
  byId("clock-stop").addEventListener("click", stop);
  byId("clock-rule").addEventListener("click", () => { stop(); onTimeOut(); });
  setInterval(draw, 200);
  return { draw, start, stop, isRunning: () => deadline() !== null };
}
