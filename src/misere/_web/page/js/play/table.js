// The table: it draws the pieces of any game, and turns pointing at them into moves.

import { button, h, setChildren } from "../dom.js";
import { Pointing } from "./pointing.js";
import { components } from "./tables/components.js";
import { heaps } from "./tables/heaps.js";

export class Table {
  #pieces = h("div", { class: "play-pieces", role: "group", "aria-describedby": "play-how" });
  #how = h("p", { class: "muted", id: "play-how" });
  #offer = h("div", { class: "play-offer" });
  #match;
  #pointing;
  #drawn;

  constructor(match, onMove) {
    this.#match = match;
    this.#pieces.ariaLabel = "The pieces. Arrow keys move, Enter chooses, and Escape cancels.";
    this.#pointing = new Pointing(this.#pieces, onMove, (aim) => this.#showOffer(aim));
    const prompt = h(
      "div",
      { class: "play-prompt", "aria-live": "polite" },
      this.#how,
      this.#offer,
    );
    this.element = h("div", { class: "play-table" }, this.#pieces, prompt);
  }

  draw(fresh) {
    const match = this.#match;
    const last = match.turns.length - 1;
    const scene = {
      match,
      /** Make an element something to point at. See pointing.js. */
      target: (element, gesture) =>
        match.awaitsPerson ? this.#pointing.add(element, gesture) : still(element),
      offer: (aim) => this.#pointing.offer(aim),
      /** The classes of what a turn put on the table or took off it. */
      madeBy: (turn) =>
        `player-${turn % 2} ${turn === last ? "last" : ""} ` +
        (turn > last - fresh ? `fresh ${turn === last && fresh > 1 ? "late" : ""}` : ""),
    };
    this.#pointing.redraw(() => {
      this.#drawn = (match.look.table === "heaps" ? heaps : components)(scene);
      setChildren(this.#pieces, this.#drawn.element);
    });
    const how = this.current ? this.#drawn.how : "Choose or type a move below.";
    const words = match.awaitsPerson ? how : "";
    if (this.#how.textContent !== words) this.#how.textContent = words;
  }

  get needsTyping() {
    return this.#match.look.listed || !this.#drawn.isWhole;
  }

  /** The piece that Tab leads to, if there is one to point at. */
  get current() {
    return this.#pointing.current;
  }

  pointOut(move) {
    for (const element of this.#drawn.locate(move)) element.classList.add("hinted");
  }

  #showOffer(aim) {
    this.#how.hidden = Boolean(aim);
    const settle = (action) => () => {
      this.current?.focus({ preventScroll: true });
      action();
    };
    setChildren(
      this.#offer,
      aim && [
        aim.move &&
          button(
            aim.label,
            settle(() => this.#pointing.confirm()),
            { class: "primary" },
          ),
        aim.next && h("span", { class: "muted" }, aim.next),
        button(
          "Cancel",
          settle(() => this.#pointing.cancel()),
          { class: "quiet" },
        ),
      ],
    );
  }
}

function still(element) {
  element.setAttribute("role", "img");
  return element;
}
