// Games on components: each is drawn by its own kind of table, or failing that is shown as text.

import { grouped, h } from "../../dom.js";
import { chomp, cram, notakto } from "./boards.js";
import { hackenbush } from "./graph.js";
import { euclid, fibonacci, severalHeaps } from "./stacks.js";
import { staircase } from "./stairs.js";

const TABLES = {
  cram,
  notakto,
  chomp,
  hackenbush,
  staircase,
  euclid,
  fibonacci,
  wythoff: severalHeaps,
  moore: severalHeaps,
};
const MOST_SHOWN = 100;

export function components(scene) {
  const { now, noun, look } = scene.match;
  const drawn = now.components.slice(0, MOST_SHOWN).map((component, index) => {
    const name = `${noun} ${index + 1}`;
    const table = component.picture
      ? TABLES[look.table](scene, past(scene.match, index))
      : asText(component);
    const caption = now.components.length > 1 && [name, !component.has_move && " · no moves"];
    const figure = h(
      "div",
      { class: `component ${component.has_move ? "" : "dead"}`, role: "group", "aria-label": name },
      table.element,
      caption && h("p", { class: "muted" }, caption),
    );
    return { isWhole: true, ...table, figure };
  });
  const hidden = now.components.length - drawn.length;
  const element = h(
    "div",
    { class: `components of-${look.table} ${drawn.length > 1 ? "several" : ""}` },
    drawn.map(({ figure }) => figure),
    hidden > 0 && h("p", { class: "muted" }, `and ${grouped(hidden)} more`),
  );
  return {
    element,
    how: drawn.find(({ how }) => how)?.how,
    isWhole: drawn.every(({ isWhole }) => isWhole),
    locate: ({ index, name }) => drawn[index]?.locate(name) ?? [],
  };
}

function asText({ shown }) {
  const element = h("p", { class: "as-text mono" }, shown);
  return { element, isWhole: false, locate: () => [element] };
}

/**
 * A component's `first` picture, each of the `changes` since, and its picture `now`. A move in a
 * built-in game leaves one component, so each keeps its index.
 */
function past({ states, now }, index) {
  const pictures = states.map((state) => state.components[index].picture);
  const from = pictures.findLastIndex((picture) => !picture) + 1;
  const changes = states.flatMap(({ index: moved, name }, at) =>
    at > from && moved === index
      ? [{ turn: at - 1, name, before: pictures[at - 1], after: pictures[at] }]
      : [],
  );
  return {
    index,
    first: pictures[from],
    changes,
    now: pictures.at(-1),
    hasMove: now.components[index].has_move,
  };
}
