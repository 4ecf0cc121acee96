// Staircase Nim: a pile of discs on each step, with the lowest step on the left.

import { h } from "../../dom.js";
import { piece } from "./pieces.js";
import { number, range } from "./shelf.js";

const MOST_DISCS = 16n;

export function staircase(scene, { index, changes, now }) {
  const sizes = now.sizes.map(BigInt);
  const last = changes.at(-1);
  const piles = [];

  function step(size, at) {
    const isDrawn = size <= MOST_DISCS;
    const discs = range(isDrawn ? size : 0).map(() => h("div", { class: "place" }, piece("disc")));
    for (const [height, disc] of discs.entries()) {
      const count = discs.length - height;
      const name = `move ${count} from step ${at + 1}`;
      disc.ariaLabel = `step ${at + 1}, counter ${height + 1} of ${size}: move ${count} down`;
      const aim = () => ({ move: { index, name }, elements: discs.slice(height) });
      scene.target(disc, { group: `${index} ${at}`, isUpright: true, aim });
    }
    piles.push(discs);

    // The last move shows as outlines where its discs were, and as marked discs where they went.
    const gained =
      last?.turn === scene.match.turns.length - 1 ? size - BigInt(last.before.sizes[at]) : 0n;
    if (gained > 0n)
      for (const disc of discs.slice(-Number(gained)))
        disc.className += ` placed ${scene.madeBy(last.turn)}`;
    const lost = gained < 0n && size - gained <= MOST_DISCS ? -gained : 0;
    const outlines = range(lost).map(() =>
      h("div", { class: `place gone ${scene.madeBy(last.turn)}` }, piece("disc")),
    );

    const stone = h("div", { class: "stone" }, isDrawn && h("b", {}, size), `step ${at + 1}`);
    stone.style.setProperty("--height", at);
    return h(
      "div",
      { class: "step" },
      stone,
      isDrawn ? discs : h("div", { class: "crate" }, number(size)),
      outlines,
    );
  }

  const element = h("div", { class: "stairs" }, sizes.map(step));
  element.style.setProperty("--steps", Math.max(sizes.length, 1));
  return {
    element,
    how: "Pick a counter to move it, and all above it, one step down.",
    isWhole: sizes.every((size) => size <= MOST_DISCS),
    locate(name) {
      const [count, from] = name.match(/\d+/g).map(Number);
      return piles[from - 1].slice(-count);
    },
  };
}
