// A second tick swaps the two at once, and the page stays where it is. Typing a name leaves only
// the tables that hold it. The server makes each swap, just as it does for the button.

import { patch } from "./patch.js";

const form = document.getElementById("plan");
const find = document.getElementById("find");
const ticked = () => [...form.querySelectorAll("[name=pick]:checked")];

function show() {
  find.hidden = form.querySelectorAll("section .pick").length <= 20;
  form.elements.swap?.toggleAttribute("hidden", true);
  const wanted = find.value.trim().toLowerCase();
  for (const panel of form.querySelectorAll(".squads > section")) {
    panel.hidden = !panel.textContent.toLowerCase().includes(wanted) && !panel.querySelector(":checked, .moved");
  }
}

async function swap() {
  const picks = ticked();
  const keys = picks.map((each) => each.value);
  const body = new URLSearchParams(new FormData(form));
  body.set("swap", "");
  form.ariaBusy = "true";
  const reply = await fetch(location.href, { method: "POST", body }).catch(() => null);
  const page = new DOMParser().parseFromString((await reply?.text().catch(() => "")) ?? "", "text/html");
  form.ariaBusy = null;
  // Sent as a plain form, it shows whatever is wrong.
  if (!page.getElementById("plan")) return form.requestSubmit(form.elements.swap);
  for (const pick of picks) pick.checked = false;
  patch(document.querySelector("main"), page.querySelector("main"));
  for (const key of keys) form.querySelector(`[name=pick][value="${key}"]`)?.parentNode.classList.add("moved");
  show();
  form.querySelector("[role=alert]")?.scrollIntoView();
}

// A tap during a swap would act on the seating from before it.
form.addEventListener("click", (event) => form.ariaBusy && event.preventDefault());
form.addEventListener("change", () => ticked().length === 2 && swap());
find.addEventListener("input", show);
show();
