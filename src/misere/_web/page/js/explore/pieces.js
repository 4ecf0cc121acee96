// Small things that several cards draw.

import { grouped, h } from "../dom.js";

/** A term's meaning beside its sign, which is a class of `.swatch`. */
export function legend(...entries) {
  const entry = ([sign, mark, words]) => h("li", {}, h("span", { class: `swatch ${sign}` }, mark), words);
  return h("ul", { class: "legend" }, entries.filter(Boolean).map(entry));
}

/** Content that is made only once it is opened. */
export function folded(summary, make) {
  const details = h("details", {}, h("summary", {}, summary));
  details.addEventListener("toggle", () => details.append(make()), { once: true });
  return details;
}

/** A frame that the keyboard can scroll, for content that takes no focus itself. */
export function scrollable(label, content) {
  return h("div", { class: "scroll framed", role: "group", tabindex: 0, "aria-label": label }, content);
}

export function inRows(items, width) {
  const count = Math.ceil(items.length / width);
  return Array.from({ length: count }, (_, row) => items.slice(row * width, (row + 1) * width));
}

/** A table of `td`s under `columns` and beside `labels`. */
export function labelledTable(attributes, { corner, columns, labels, rows }) {
  const head = [corner, ...columns].map((label) => h("th", { scope: "col" }, label));
  const body = rows.map((cells, row) => h("tr", {}, h("th", { scope: "row" }, labels[row]), cells));
  return h("table", attributes, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/** Lay cells out in rows of `width`, so that each one's number is its row's plus its column's. */
export function wrappedTable(attributes, { corner, start, width, cells }) {
  const rows = inRows(cells, width);
  const columns = rows[0].map((_, column) => `+${column}`);
  const labels = rows.map((_, row) => grouped(start + row * width));
  return labelledTable(attributes, { corner, columns, labels, rows });
}
