// On a practice replay: goes back to the card table when the friends there have the next hand dealt.

import { byId } from "../dom.js";
import { follow, onView } from "./connection.js";

onView((view, before) => {
  const isInPlay = view.status === "calling" || view.status === "playing";
  if (before && isInPlay && view.seat && view.deal_id !== before.deal_id) location.assign(byId("card-table").href);
});
follow(() => {});
