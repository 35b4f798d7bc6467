// The clock for one move. It counts to a stored deadline, so a reload or a sleep does not move it.
// It never rules: when time is up it only offers the referee the time-out.

import { byId, phrase } from "../dom.js";
import { keep, recall } from "./storage.js";

const WARN_SECONDS = 10;
const SIGNALS = { warning: { pitch: 660, buzz: [200] }, out: { pitch: 330, buzz: [400, 100, 400] } };

export function shotClock({ key, secondsAllowed, onTimeOut }) {
  let audio = null;

  function signal({ pitch, buzz }) {
    navigator.vibrate?.(buzz);
    if (!audio) return;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    tone.connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + buzz.reduce((sum, each) => sum + each) / 1000);
  }

  function draw() {
    const deadline = recall(key);
    const left = Math.ceil((deadline - Date.now()) / 1000);
    const warnFrom = Math.min(WARN_SECONDS, secondsAllowed() / 2);
    const phase = !deadline ? "idle" : left <= 0 ? "out" : left <= warnFrom ? "warning" : "running";
    const clock = byId("clock");
    if (clock.dataset.phase && phase !== clock.dataset.phase && SIGNALS[phase]) signal(SIGNALS[phase]);
    clock.dataset.phase = phase;
    byId("clock-start").textContent =
      phase === "idle" ? phrase("clock-idle", { seconds: secondsAllowed() })
      : phase === "out" ? phrase("clock-out")
      : phrase("clock-running", { seconds: left });
    byId("clock-stop").hidden = phase === "idle";
    byId("clock-rule").hidden = phase !== "out";
  }

  function set(deadline) {
    keep(key, deadline);
    draw();
  }

  // A browser allows sound only once it has been tapped, which after a reload may be anywhere.
  addEventListener("click", () => { audio ??= new AudioContext(); audio.resume(); });
  byId("clock-start").addEventListener("click", () => set(Date.now() + 1000 * secondsAllowed()));
  byId("clock-stop").addEventListener("click", () => set(null));
  byId("clock-rule").addEventListener("click", () => { set(null); onTimeOut(); });
  setInterval(draw, 200);
  draw();
  return { stop: () => set(null) };
}
