// Only a pad sends the outbox, so other pages lead back to one while hands wait.
// A notice with a `data-url` speaks of that table alone.

import { byId } from "../dom.js";
import { unsent } from "./outbox.js";

const notice = byId("outbox-notice");
const first = unsent().find((item) => item.url === (notice.dataset.url ?? item.url));
if (first) {
  notice.hidden = false;
  Object.assign(notice.querySelector("a"), { href: first.page, hidden: false });
}
