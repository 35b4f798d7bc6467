// Keeps the dealing desk at the table's next hand. What a dealer is typing is meant for the hand
// on the screen, so the desk then stays there, and says that the table has moved on.

import { ask } from "./api.js";
import { byId } from "./dom.js";

const EVERY_MS = 2000;
const desk = byId("desk");
let isLeaving = false;

// A refused form comes back with what was typed, so an empty field is the test, not its default.
const isFilledIn = (field) => (field.type === "text" ? field.value : field.checked || field.selectedIndex > 0);
const isInUse = () => [...desk.querySelectorAll("input:not([data-setting]), select")].some(isFilledIn);

async function follow() {
  if (!document.hidden) {
    const { reply } = await ask("GET", "?state");
    const hasMovedOn = Boolean(reply.state) && reply.state !== desk.dataset.state;
    if (hasMovedOn && !isLeaving && !isInUse()) return location.replace(location.pathname);
    byId("lost-contact").hidden = Boolean(reply.state);
    if (reply.state) byId("moved-on").hidden = !hasMovedOn || isLeaving;
  }
  setTimeout(follow, EVERY_MS);
}

// Reloading now would cut off the answer to the dealer's own change.
addEventListener("submit", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));
setTimeout(follow, EVERY_MS);
