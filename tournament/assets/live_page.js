// Keeps the page's #live part current, for as long as the server's page has one that asks for it.
// A page with an ETag costs the server next to nothing until it changes.

import { givingUpAfter } from "./api.js";
import { patch } from "./patch.js";

const GIVE_UP_MS = 5000;
const lostContact = document.getElementById("lost-contact");
const live = document.getElementById("live");
let shown = null;
let latest = 0;

/** Not every browser holds the reader's place when something above it grows. */
function keepingPlace(change) {
  const marks = scrollY > 0 ? [...live.querySelectorAll("[id]")] : [];
  const mark = marks.find((each) => each.getBoundingClientRect().top >= 0);
  const before = mark?.getBoundingClientRect().top;
  change();
  if (mark?.isConnected) scrollBy(0, mark.getBoundingClientRect().top - before);
}

/** An error page's words as the live part. To load that page would end the polling for good. */
function refusalIn(page) {
  const refusal = live.cloneNode();
  refusal.append(...page.querySelector("main").children);
  return refusal;
}

async function refresh(url, options) {
  const turn = ++latest;
  const response = await fetch(url, { cache: "no-store", signal: givingUpAfter(GIVE_UP_MS), ...options });
  if (response.status === 304) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn !== latest) return;
  // A wifi sign-in page answers 200 as well, so look for something of our own in it.
  if (response.status >= 500 || !page.querySelector("#live[data-every], .masthead .brand")) throw new Error("Not our page");
  const fresh = response.ok ? page.getElementById("live") : refusalIn(page);
  // The sign-in has run out, the page has nothing more to wait for, or its address now leads elsewhere.
  if (!fresh?.dataset.every || (response.redirected && !options.body)) return location.reload();
  if (fresh.dataset.then) location.assign(fresh.dataset.then);
  keepingPlace(() => patch(live, fresh));
  live.dispatchEvent(new Event("patched"));
  shown = response.ok ? response.headers.get("ETag") : null;
}

async function show(url, options) {
  lostContact.hidden = await refresh(url, options).then(() => true, () => false);
}

async function poll() {
  if (!document.hidden) await show(location.href, { headers: shown ? { "If-None-Match": shown } : {} });
  schedule();
}

function schedule() {
  const seconds = Number(live.dataset.every);
  if (seconds) setTimeout(poll, 1000 * seconds);
}

// A form that only leads back to this page is sent without leaving it.
addEventListener("submit", (event) => {
  const form = event.target;
  if (!("stay" in form.dataset)) return;
  event.preventDefault();
  // Before iOS 16.4, `FormData` cannot be told which button was pressed.
  const body = new FormData(form);
  if (event.submitter?.name) body.append(event.submitter.name, event.submitter.value);
  show(form.action, { method: "POST", body });
});

schedule();
