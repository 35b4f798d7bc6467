// The seats' lists of players.

import { element } from "./dom.js";

// A closed list cuts a long name short, so the name is laid over it, where it can wrap.
for (const list of document.querySelectorAll(".seat-choice select")) {
  const chosen = element("span", "chosen");
  chosen.setAttribute("aria-hidden", "true");
  const show = () => { chosen.textContent = list.selectedOptions[0].text; };
  list.after(chosen);
  list.addEventListener("change", show);
  addEventListener("pageshow", show);
  show();
}

// In a large event, a list is filled from one shared copy when it is opened.
const roster = document.getElementById("roster")?.content;

for (const kind of ["pointerdown", "focusin"]) {
  document.addEventListener(kind, ({ target }) => {
    if (roster && target.matches("select") && !target.querySelector("optgroup")) {
      target.append(roster.cloneNode(true));
    }
  });
}
