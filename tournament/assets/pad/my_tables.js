// The list of a referee's tables needs the network. Without it, the pads that this phone has kept stand in.

import { byId, element, redraw } from "../dom.js";
import { keep, recall } from "./storage.js";

const links = [...document.querySelectorAll("a[data-my-tables]")];
const KEY = `pads:${links[0].pathname}`;

export function notePad({ table, page }) {
  keep(KEY, { ...recall(KEY), [table]: page });
}

function showKeptPads() {
  const pads = Object.entries(recall(KEY) ?? {}).sort();
  redraw(byId("kept-pads"), pads.map(([table, href]) => Object.assign(element("a", "button quiet", table), { href })));
  byId("my-tables").hidden = false;
  scrollTo(0, 0);
}

export function guardMyTables(canReachServer) {
  for (const link of links) {
    link.addEventListener("click", async (event) => {
      event.preventDefault();
      if (await canReachServer()) location.assign(link.href);
      else showKeptPads();
    });
  }
}
