// Back fetches a form with a new id, and the browser puts the old typing into it. So the tab
// remembers the ids under which it sent each typing. A form that was gone back to names them, and
// the server asks first if one of them acted.

const wasGoneBackTo = performance.getEntriesByType("navigation")[0]?.type !== "navigate";

/** Where the form goes, and what its sender can see in it. A hash, so that no name is kept. */
function keyOf(form, button) {
  const shown = [...new FormData(form)].filter(([name]) => form.elements.namedItem(name)?.type !== "hidden");
  const typing = JSON.stringify([form.getAttribute("action") ?? location.pathname, button?.name, button?.value, shown]);
  return `daidee.sent.${[...typing].reduce((hash, each) => (hash * 31 + each.codePointAt(0)) | 0, 0)}`;
}

addEventListener("submit", ({ target: form, submitter }) => {
  const id = form.elements.form_id?.value;
  // The question's page could not send a password or a file on. A form that stays has no Back.
  if (!id || "stay" in form.dataset || form.querySelector("[type=password], [type=file]")) return;
  form.querySelectorAll("[name=sent_before]").forEach((input) => input.remove());
  if (submitter?.hasAttribute("data-stores-nothing")) return;
  const key = keyOf(form, submitter);
  const earlier = JSON.parse(sessionStorage?.getItem(key) ?? "[]").filter((each) => each !== id);
  for (const value of wasGoneBackTo ? earlier : []) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "sent_before", value }));
  }
  sessionStorage?.setItem(key, JSON.stringify([...earlier, id]));
});
