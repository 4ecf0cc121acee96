// The Play view: a table to play on, and beside it the moves so far and the choice of game.

import { link } from "../address.js";
import { ApiError } from "../api.js";
import { errorNotice, h, sentence } from "../dom.js";
import { gamePicker } from "../games.js";
import { Match, readSettings } from "./match.js";
import { Screen } from "./screen.js";
import { goFrom, restoreFocus, setup } from "./setup.js";

export async function show(root, params, signal) {
  let match;
  try {
    match = await Match.load(readSettings(params), signal);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    root.append(await cannotOpen(error, params));
    restoreFocus(root);
    return;
  }
  const screen = new Screen(match, signal);
  // A user's own rules come with no example, so there is nothing to play until one is given.
  const hasPosition = match.start.heaps.length > 0;
  const choices = await setup(match, signal);
  if (signal.aborted) return;
  document.title = `${match.title} · Play · misere`;
  const invitation = h("p", { class: "notice" }, "Give this game a position to start from.");
  root.append(
    h(
      "header",
      { class: "play-heading" },
      h("h1", { class: /^[a-z-]+$/.test(match.title) ? "is-word" : null }, match.title),
      h(
        "p",
        {},
        h("strong", {}, sentence(match.goal)),
        " ",
        h("span", { class: "muted" }, match.rule),
      ),
    ),
    hasPosition
      ? h(
          "div",
          { class: "play-columns" },
          screen.main,
          h("div", { class: "stack" }, choices, screen.log),
        )
      : h("div", { class: "stack" }, invitation, choices),
  );
  if (hasPosition) screen.referee.begin();
  restoreFocus(root);
}

/** A code may only be mistyped, so it is offered again. */
async function cannotOpen(error, params) {
  const start = { game: params.get("game"), play: params.get("play"), heap: params.getAll("heap") };
  const choose = (game) => goFrom("game", { game, play: start.play, opponent: params.get("opponent") });
  return h(
    "section",
    { class: "card stack" },
    h("h1", {}, "This game cannot be opened"),
    errorNotice(error),
    await gamePicker(start.game ?? "apples", choose),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: link("play") }, "Start a new game"),
      params.has("move") &&
        h("a", { class: "button", href: link("play", start) }, "Try it without its moves"),
    ),
  );
}
