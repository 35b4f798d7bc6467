// Turns the projector's slides. `?seconds=20` gives each one longer.

import { byId } from "./dom.js";
import { pagesOf, showPage } from "./slide_fit.js";

const SECONDS = Math.max(Number(new URLSearchParams(location.search).get("seconds")) || 8, 1);
const slides = () => [...document.querySelectorAll(".slide")];
const news = () => document.querySelector("[data-news]")?.id;
const call = () => document.querySelector("[data-call]");

let shown = news();
let page = 0;
let pageCount = 1;
let knownNews = news();
let knownCall = call()?.dataset.call;
let isPaused = false;
let timer = null;
let idle = null;

function draw() {
  const all = slides();
  const current = all.find((slide) => slide.id === shown) ?? all[0];
  // There is none while the event is refused to this screen.
  if (!current) return;
  shown = current.id;
  for (const slide of all) slide.classList.toggle("shown", slide === current);
  const pages = pagesOf(current);
  pageCount = pages.length;
  page = Math.min(page, pageCount - 1);
  showPage(current, pages[page]);
  byId("position").textContent = `${all.indexOf(current) + 1}${pageCount > 1 ? `.${page + 1}` : ""} / ${all.length}`;
}

function wait(seconds = SECONDS) {
  clearTimeout(timer);
  if (!isPaused) timer = setTimeout(() => turn(1), 1000 * seconds);
}

function turn(step) {
  page += step;
  if (page < 0 || page >= pageCount) {
    const ids = slides().map((slide) => slide.id);
    shown = ids.at((ids.indexOf(shown) + step) % ids.length);
    page = step > 0 ? 0 : Infinity;
  }
  draw();
  wait();
  showCode();
}

/** Asked for at each turn, since the laptop may be given another address, or lose its only one. */
async function showCode() {
  const { status, code } = await fetch(byId("board-code").dataset.source)
    .then(async (response) => ({ status: response.status, code: await response.text() }))
    .catch(() => ({}));
  if (!status) return;
  if (status === 200) byId("board-code").src = `data:image/svg+xml,${encodeURIComponent(code)}`;
  byId("invitation").hidden = status !== 200;
  byId("no-code").hidden = status !== 204;
}

/** Browsers offer this only on HTTPS and localhost, may refuse it, and drop it with a hidden tab. */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

function pause() {
  isPaused = !isPaused;
  byId("pause").setAttribute("aria-pressed", isPaused);
  wait();
}

function showControls() {
  document.body.classList.remove("idle");
  clearTimeout(idle);
  idle = setTimeout(() => document.body.classList.add("idle"), 4000);
}

// The podium comes up the moment that there is one, and stays through the applause.
byId("live").addEventListener("patched", () => {
  if (news() && !knownNews) {
    shown = news();
    page = 0;
    wait(15 * SECONDS);
  }
  knownNews = news();
  // So do the names, when a crowd is waiting to hear where to sit.
  if (call() && call().dataset.call !== knownCall && !isPaused) {
    shown = call().id;
    page = 0;
    wait();
  }
  knownCall = call()?.dataset.call;
  draw();
});

const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
const KEYS = { ArrowLeft: () => turn(-1), PageUp: () => turn(-1), ArrowRight: () => turn(1), PageDown: () => turn(1), p: pause, f: fullScreen };
addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || event.altKey || KEYS[event.key]?.());
document.addEventListener("visibilitychange", keepAwake);
addEventListener("resize", draw);
addEventListener("pointermove", showControls);
addEventListener("pointerdown", showControls);
byId("back").addEventListener("click", () => turn(-1));
byId("next").addEventListener("click", () => turn(1));
byId("pause").addEventListener("click", pause);
byId("full-screen").addEventListener("click", fullScreen);

draw();
wait();
showControls();
showCode();
keepAwake();
