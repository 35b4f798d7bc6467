// On a player's replay: goes to the card table when it is dealt, since a clock may be running.

import { byId } from "../dom.js";
import { follow, onView } from "./connection.js";

onView((view, before) => {
  const isInPlay = view.status === "calling" || view.status === "playing";
  if (before && isInPlay && view.seat && view.deal_id !== before.deal_id) location.assign(byId("card-table").href);
});
follow(() => {});
