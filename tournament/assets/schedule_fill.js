// Fills in a schedule's form from its first row: the same length and venue, one after another.

const fill = document.getElementById("fill");
const rows = [...document.querySelectorAll(".slot")].map((slot) => slot.querySelectorAll("input"));

function fillIn() {
  const [start, minutes, place] = rows[0];
  const step = (minutes.valueAsNumber + (fill.querySelector("input").valueAsNumber || 0)) * 60_000;
  rows.slice(1).forEach((row, index) => {
    // Without a first start or a length this is NaN, and there is no start to work out.
    const next = start.valueAsNumber + step * (index + 1);
    if (next) row[0].valueAsNumber = next;
    row[1].value = minutes.value;
    row[2].value = place.value;
  });
}

if (fill) {
  fill.hidden = false;
  fill.querySelector("button").addEventListener("click", fillIn);
}
