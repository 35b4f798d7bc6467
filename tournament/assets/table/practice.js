// A practice table's own button, for somebody whose seat the computer has taken over.

import { byId } from "../dom.js";
import { act, onView } from "./table.js";

const button = byId("come-back");
button.addEventListener("click", () => act("PUT", "seat/"));
onView((view) => {
  button.hidden = !view.seats[view.seat - 1]?.is_computer;
});
