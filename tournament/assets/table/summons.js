// On a player's own page: goes to the card table when it is dealt, since a clock may be running.

import { byId } from "../dom.js";

const dealtTable = () => document.querySelector("a[data-dealt]");
let known = dealtTable()?.dataset.dealt;

byId("live").addEventListener("patched", () => {
  const link = dealtTable();
  if (!link || link.dataset.dealt === known) return;
  known = link.dataset.dealt;
  location.assign(link.href);
});
