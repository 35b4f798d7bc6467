// Sends the checker's taps without leaving the page. Each request carries every tap that has not
// been answered, so a slow or lost reply drops none.

import { askForPage } from "./api.js";
import { byId } from "./dom.js";
import { patch } from "./patch.js";

const RETRY_MS = 2000;
const form = byId("checker");
let taps = [];
let latest = 0;

async function send() {
  const turn = ++latest;
  const query = new URLSearchParams([...new FormData(form), ...taps.map((tap) => ["tap", tap])]);
  const fresh = (await askForPage(`?${query}`))?.getElementById("checker");
  if (turn !== latest) return;
  byId("no-network").hidden = Boolean(fresh);
  if (!fresh) return setTimeout(() => turn === latest && send(), RETRY_MS);
  taps = [];
  patch(form, fresh);
  // Replaced and not pushed, so that Back is still the page that led here.
  history.replaceState(null, "", form.dataset.address);
}

form.addEventListener("click", (event) => {
  const key = event.target.closest("button");
  if (!key) return;
  event.preventDefault();
  taps.push(key.value);
  key.classList.add("tapped");
  form.classList.add("waiting");
  send();
});
