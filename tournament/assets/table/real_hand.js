// At a practice table: tells a player that their event has dealt to them, as their own page would.

import { givingUpAfter } from "../api.js";
import { byId } from "../dom.js";

const EVERY_MS = 3000;
const alarm = byId("real-hand");
let seen = "";

async function look() {
  const options = { cache: "no-store", headers: { "If-None-Match": seen }, signal: givingUpAfter(EVERY_MS) };
  const response = await fetch(alarm.dataset.url, options);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const dealt = page.querySelector("a[data-dealt]");
  seen = response.headers.get("ETag") ?? "";
  if (dealt) alarm.querySelector("a").href = dealt.getAttribute("href");
  alarm.hidden = !dealt;
}

setInterval(() => document.hidden || look().catch(() => {}), EVERY_MS);
