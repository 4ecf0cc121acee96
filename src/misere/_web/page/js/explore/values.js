// The card of Grundy values: a plot, its period, and the same values as numbers.

import { button, grouped, h, setChildren } from "../dom.js";
import { box, card } from "./card.js";
import { folded, labelledTable, legend, scrollable, wrappedTable } from "./pieces.js";
import { plot } from "./plot.js";
import { seriesOf } from "./series.js";

const SHORTCUTS = [50, 1000, 30_000, 1_000_000];
const WIDEST_ROW = 40;

/** Return the `element`, and `markPeriod`, which takes the period once it is proved. */
export function valuesCard(visit) {
  const figure = h("div", { class: "stack tight" });
  let found = null;
  let period = null;

  const showRange = (start, to) => ask({ start: String(start), to: String(to) });

  function draw() {
    const series = seriesOf(found);
    return setChildren(
      figure,
      plot(series, period, showRange),
      period && periodLegend(period),
      folded("The values as numbers", () => scrollable("Grundy values", numbers(series, found, period))),
    );
  }

  function periodLegend({ preperiod, period: length }) {
    const last = preperiod + length - 1;
    const whole = Math.min(preperiod + 3 * length, SHORTCUTS.at(-1));
    const widen = button("Show the period", () => showRange(0, whole));
    return h(
      "div",
      { class: "row" },
      legend(
        preperiod > 0 && ["preperiod", "", `before the period: ${heapsBetween(0, preperiod - 1)}`],
        ["period", "", `first period: ${heapsBetween(preperiod, last)}`],
      ),
      last > found.to && preperiod < whole && found.to < whole && widen,
    );
  }

  const shortcut = (to) => {
    const attributes = { class: "quiet", "aria-label": `Show heaps up to ${grouped(to)}` };
    return button(grouped(to), () => showRange(0, to), attributes);
  };
  const { element, ask } = card(visit, {
    route: "values",
    title: "Grundy values",
    about:
      "When the last move wins, each heap acts like a Nim heap of this size. The player to move " +
      "loses where the values xor to 0.",
    settings: { start: box("From heap", "from", "0"), to: box("To heap", "to", "150") },
    shortcuts: h("div", { class: "shortcuts" }, h("span", {}, "or up to"), SHORTCUTS.map(shortcut)),
    draw(values) {
      found = values;
      return draw();
    },
  });

  function markPeriod(proved) {
    period = proved;
    if (found && proved) draw();
  }

  return { element, markPeriod };
}

function heapsBetween(first, last) {
  return first === last ? `heap ${grouped(first)}` : `heaps ${grouped(first)} to ${grouped(last)}`;
}

function numbers(series, { start, values }, period) {
  const attributes = { class: "numbers" };
  if (!values) {
    const { columns } = series;
    return labelledTable(attributes, {
      corner: "heaps",
      columns: ["least value", "greatest value"],
      labels: columns.map(({ first, last }) => `${grouped(first)} to ${grouped(last)}`),
      rows: columns.map(({ least, greatest }) => [least, greatest].map((value) => h("td", {}, grouped(value)))),
    });
  }
  // Rows of whole periods put each value under the one that it repeats.
  const length = period && period.period <= WIDEST_ROW ? period.period : 10;
  const width = length * Math.ceil(10 / length);
  const cells = values.map((value) => h("td", { class: value === 0 && "zero" }, value));
  return wrappedTable(attributes, { corner: "heap", start, width, cells });
}
