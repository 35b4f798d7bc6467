// The pages that the pad leads to need the network. Without it, the pads that this phone has kept stand in.

import { byId, element, redraw } from "../dom.js";
import { keep, recall } from "./storage.js";

const KEY = `pads:${document.querySelector("a[data-my-tables]").pathname}`;

export function notePad({ table, page }) {
  keep(KEY, { ...recall(KEY), [table]: page });
}

function showKeptPads() {
  const pads = Object.entries(recall(KEY) ?? {}).sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  redraw(byId("kept-pads"), pads.map(([table, href]) => Object.assign(element("a", "button quiet", table), { href })));
  byId("my-tables").hidden = false;
  byId("my-tables").scrollIntoView({ block: "center" });
}

/** Guards the links that stay on show while the pad is offline. */
export function guardLinks(canReachServer) {
  for (const link of document.querySelectorAll(".masthead a, #ending a, #on-phones a")) {
    link.addEventListener("click", async (event) => {
      event.preventDefault();
      if (await canReachServer()) location.assign(link.href);
      else showKeptPads();
    });
  }
}
