// Choosing the game, its ending and the opponent. Each choice is a new address, so Back undoes it.

import { go, link } from "../address.js";
import { field, h } from "../dom.js";
import { gamePicker } from "../games.js";
import { editor } from "./editor.js";
import { OPPONENTS } from "./match.js";

const ENDINGS = { misere: "loses (misère play)", normal: "wins (normal play)" };

// A new address draws the view afresh, and the keyboard must not lose its place.
let focusedName = null;

export function restoreFocus(root) {
  if (focusedName) root.querySelector(`[name="${focusedName}"]`)?.focus({ preventScroll: true });
  focusedName = null;
}

/** `name` is that of the control at which the choice was made. */
export function goFrom(name, params) {
  if (link("play", params) === location.hash) return;
  focusedName = name;
  go("play", params);
}

export async function setup(match, signal) {
  const begin = (name, changes) =>
    goFrom(name, { ...match.params, move: null, guess: null, ...changes });
  const menu = (name, options) => {
    const onchange = ({ target }) => begin(name, { [name]: target.value });
    const option = ([value, label]) =>
      h("option", { value, selected: value === match[name] }, label);
    return h("select", { name, onchange }, Object.entries(options).map(option));
  };
  return h(
    "section",
    { class: "card play-setup", "aria-labelledby": "play-setup" },
    h("h2", { id: "play-setup" }, "New game"),
    await gamePicker(match.game, (game) => begin("game", { game, heap: null })),
    field("The last move", menu("play", ENDINGS)),
    field("Opponent", menu("opponent", OPPONENTS)),
    editor(match, (heap) => begin("editor", { heap }), signal),
  );
}
