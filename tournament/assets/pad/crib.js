// The pad's way to the checker, and the crib that stands in for it when there is no network.

import { askForPage } from "../api.js";
import { byId } from "../dom.js";
import { isForgetful, keep, recall } from "./storage.js";

const RETRY_MS = 10000;
// A table is waiting, so a slow network counts as none.
const PATIENCE_MS = 2500;
const dialog = byId("crib-dialog");
const link = byId("to-checker");
const KEY = `crib:${dialog.dataset.url}`;

function draw() {
  const crib = recall(KEY);
  if (crib) byId("crib").innerHTML = crib;
  byId("open-crib").hidden = !crib;
}

/** Whether the server gave us its crib, which follows the event's rules as they are now. */
async function refresh(patience) {
  const crib = (await askForPage(dialog.dataset.url, patience))?.getElementById("crib");
  if (crib) keep(KEY, crib.innerHTML);
  draw();
  return Boolean(crib);
}

async function fetchOnce() {
  if (!(await refresh())) setTimeout(fetchOnce, RETRY_MS);
}

function show({ instead }) {
  byId("crib-instead").hidden = !instead;
  if (!dialog.open) dialog.showModal();
}

link.addEventListener("click", async (event) => {
  const query = new URLSearchParams(link.search);
  // The pad shows "?" for a knife that is not yet drawn.
  query.set("knife", document.querySelector("#knife b")?.textContent.replace("?", "") ?? "");
  link.search = query;
  // A browser that keeps nothing would lose the hand on leaving this page.
  link.target = isForgetful() ? "_blank" : "";
  if (link.target && navigator.onLine) return;
  event.preventDefault();
  if (await refresh(PATIENCE_MS)) location.assign(link.href);
  else show({ instead: true });
});
byId("open-crib").addEventListener("click", () => {
  show({ instead: false });
  refresh();
});
draw();
fetchOnce();
