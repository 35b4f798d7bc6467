// Shows the names again as soon as a guess is changed, without losing the reader's place.
// If that fails, the form's own button still does it.

import { patch } from "./patch.js";

const form = document.getElementById("preview");
let latest = 0;

form.addEventListener("change", async () => {
  const turn = ++latest;
  const body = new FormData(form);
  body.append("again", "1");
  const text = await fetch(location.href, { method: "POST", body }).then((reply) => reply.text(), () => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("preview");
  if (!fresh || turn !== latest) return;
  patch(form, fresh);
  // A control that has been touched no longer follows its attributes.
  for (const input of form.querySelectorAll("input")) input.checked = input.defaultChecked;
  for (const option of form.querySelectorAll("option")) option.selected = option.defaultSelected;
});
