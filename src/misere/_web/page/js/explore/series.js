// What the server found, as the marks of a plot: a dot for each heap, or else shaded cells.

import { grouped, svg } from "../dom.js";

/**
 * Give the `columns` that a reader can point at, each {first, last, least, greatest}, the words
 * for one, and `marks(x, y)`, which draws them all by two scales.
 */
export function seriesOf(found) {
  return found.values ? dots(found) : density(found);
}

function dots({ start, values }) {
  return {
    columns: values.map((value, index) => {
      return { first: start + index, last: start + index, least: value, greatest: value };
    }),
    describe: ({ first, least }) => `Heap ${grouped(first)} has value ${grouped(least)}`,
    marks(x, y) {
      const size = Math.max(values.length > 400 ? 2.5 : 3.5, Math.min(9, 1.1 * (x(1) - x(0))));
      const d = values.map((value, index) => `M${x(start + index)} ${y(value)}h0`).join("");
      return svg("path", { class: "dots", d, "stroke-width": size });
    },
  };
}

function density({ start, to, density: { width, height, bottom, shades, least, greatest } }) {
  const columns = shades.map((_, index) => {
    const first = start + index * width;
    return { first, last: Math.min(first + width - 1, to), least: least[index], greatest: greatest[index] };
  });

  function marks(x, y) {
    const thickness = Math.min(6, y(0) - y(height));
    const paths = {};
    columns.forEach(({ first, last }, index) => {
      [...shades[index]].forEach((shade, row) => {
        if (shade === "0") return;
        const middle = y(bottom + row * height + (height - 1) / 2);
        (paths[shade] ??= []).push(`M${x(first - 0.5)} ${middle}H${x(last + 0.5)}`);
      });
    });
    return Object.entries(paths).map(([shade, lines]) =>
      svg("path", { class: `density shade-${shade}`, d: lines.join(""), "stroke-width": thickness }),
    );
  }

  const describe = ({ first, last, least, greatest }) =>
    `Heaps ${grouped(first)} to ${grouped(last)} have values from ${grouped(least)} to ${grouped(greatest)}`;
  return { columns, describe, marks, isDense: true };
}
