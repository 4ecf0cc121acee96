// A table that is one stop for Tab, and whose cells are walked with the arrow keys.

import { h } from "../dom.js";

/** `describe(row, column)` gives the words for a cell. Return the line that shows them. */
export function walkable(table, hint, describe) {
  const rows = [...table.tBodies[0].rows].map((row) => [...row.querySelectorAll("td")]);
  const stop = (cell) => cell.querySelector("a") ?? cell;
  const placeOf = (cell) => [cell.parentElement.sectionRowIndex, cell.cellIndex - 1];
  const readout = h("p", { class: "readout", "aria-hidden": true }, hint);
  let current = rows[0][0];

  function point(event) {
    const cell = event.target.closest("td");
    if (!cell) return;
    const [row, column] = placeOf(cell);
    readout.replaceChildren(...[describe(row, column)].flat(Infinity));
    for (const label of table.querySelectorAll("th.pointed")) label.classList.remove("pointed");
    cell.parentElement.cells[0].classList.add("pointed");
    table.tHead.rows[0].cells[column + 1].classList.add("pointed");
    if (event.type !== "focusin") return;
    stop(current).tabIndex = -1;
    current = cell;
    stop(current).tabIndex = 0;
  }

  function step(event) {
    const [row, column] = placeOf(current);
    const far = event.ctrlKey || event.metaKey;
    const next = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - 10, column],
      PageDown: [row + 10, column],
      Home: [far ? 0 : row, 0],
      End: [far ? Infinity : row, Infinity],
    }[event.key];
    if (!next || event.altKey) return; // Alt and an arrow is the browser's Back.
    event.preventDefault();
    stop(nearest(nearest(rows, next[0]), next[1])).focus();
  }

  for (const cell of rows.flat()) stop(cell).tabIndex = cell === current ? 0 : -1;
  table.setAttribute("role", "grid");
  table.addEventListener("focusin", point);
  table.addEventListener("pointerover", point);
  table.addEventListener("keydown", step);
  return readout;
}

function nearest(items, index) {
  return items[Math.max(0, Math.min(index, items.length - 1))];
}
