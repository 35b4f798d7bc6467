// Away from their own page, a player is still taken to a hand that their event deals to them.
// One that was dealt before they came here is only pointed out.

import { givingUpAfter } from "../api.js";
import { byId } from "../dom.js";

const EVERY_MS = 3000;
const alarm = byId("real-hand");
let known;
let seen = "";

async function look() {
  const options = { cache: "no-store", headers: { "If-None-Match": seen }, signal: givingUpAfter(EVERY_MS) };
  const response = await fetch(alarm.dataset.url, options);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const link = page.querySelector("a[data-dealt]");
  const [path, deal] = [link?.getAttribute("href"), link?.dataset.dealt ?? ""];
  seen = response.headers.get("ETag") ?? "";
  alarm.hidden = !link || path === location.pathname;
  if (!alarm.hidden) alarm.querySelector("a").href = path;
  if (!alarm.hidden && known !== undefined && deal !== known) location.assign(path);
  known = deal;
}

function lookUnlessPlaying() {
  const isInRealHand = location.pathname.startsWith(alarm.dataset.url) && byId("own")?.hidden === false;
  if (!document.hidden && !isInRealHand) look().catch(() => {});
}

setInterval(lookUnlessPlaying, EVERY_MS);
lookUnlessPlaying();
