// Moves between the grid's cells by keyboard. The server checks and scores what is typed.

const form = document.getElementById("grid");
const rows = [...form.querySelectorAll(".cells")].map((row) => [...row.querySelectorAll("td input")]);
const cells = rows.flat();
const width = rows[0].length;
const isCount = (cell) => !cell.closest(".ruling");

/** Rulings are rare, so Enter passes over them. After the last count comes the Save button. */
function afterEnter(index, isBackwards) {
  if (isBackwards) return cells.slice(0, index).findLast(isCount);
  return cells.slice(index + 1).find(isCount) ?? form.querySelector("button");
}

function enter(target) {
  target?.focus();
  target?.select?.();
}

form.addEventListener("keydown", (event) => {
  // A Chinese input method uses Enter and the arrows to choose its characters. Safari says so by 229.
  if (event.isComposing || event.keyCode === 229 || event.altKey) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    return form.querySelector("button").click();
  }
  const index = cells.indexOf(event.target);
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (index < 0 || !(step || event.key === "Enter")) return;
  event.preventDefault();
  enter(step ? cells[index + step] : afterEnter(index, event.shiftKey));
});

// Typing in a cell replaces what it holds, as in a spreadsheet.
for (const cell of cells) cell.addEventListener("click", () => cell.select());

document.getElementById("keys").hidden = false;
enter(
  form.querySelector('[aria-invalid="true"]') ??
    form.querySelector(".faulty td input") ??
    cells.find((cell) => isCount(cell) && !cell.value) ??
    form.querySelector("tbody:not(.stored) td input"),
);
