// The cards of `misere analyze`: the period, the anti-Nim rule, tameness and the losing heaps.

import { playLink } from "../address.js";
import { grouped, h } from "../dom.js";
import { box, card } from "./card.js";

const PLAYS = { misere: "Misère play", normal: "Normal play" };

export function periodCard(visit, onPeriod) {
  function draw({ period, text, observed }) {
    onPeriod(period);
    const unproved = (seen) => h("p", { class: "observed" }, h("strong", {}, "Only observed, not proved"), seen);
    const saltus = period?.saltus ? `, saltus ${grouped(period.saltus)}` : "";
    const headline = period ? `Period ${grouped(period.period)}${saltus}` : "No period proved";
    return [verdict(headline, text), observed.map(unproved)];
  }

  const about = "Whether the Grundy values repeat for ever. If they rise each time, the step is the saltus.";
  return card(visit, { route: "period", title: "Period", about, draw }).element;
}

export function antiNimCard(visit) {
  function draw({ holds, to_heap, text, reason, counterexample }) {
    if (holds) return verdict(`Holds ${scope(to_heap)}`, reason);
    const href = playLink({ game: visit.game, play: "misere", heaps: counterexample });
    const opener = h("a", { class: "button", href }, `Play ${counterexample.join(" + ")}`);
    return [verdict("Fails", `${text} ${reason}`), opener];
  }

  const about =
    "The rule of misère Nim: you lose if the values xor to 0 and some are above 1, or if they " +
    "xor to 1 and none is.";
  return card(visit, { route: "anti-nim", title: "Anti-Nim rule", about, draw }).element;
}

export function tameCard(visit) {
  const draw = ({ holds, to_heap, text }) => verdict(holds ? `Tame ${scope(to_heap)}` : "Wild", text);
  const about = "In a tame game, every position acts in misère play like some position of Nim.";
  return card(visit, { route: "tame", title: "Tame or wild", about, draw }).element;
}

function scope(toHeap) {
  return toHeap === null ? "for all heaps" : `up to heap ${grouped(toHeap)}`;
}

function verdict(headline, words) {
  return h("div", { class: "stack tight" }, h("p", { class: "verdict" }, headline), h("p", {}, words));
}

export function losingHeapsCard(visit) {
  function side(play, { heaps, to_heap }) {
    const opener = (heap) => {
      const href = playLink({ game: visit.game, play, heaps: [heap] });
      return h("li", {}, h("a", { href, "aria-label": `Heap ${heap}, ${PLAYS[play].toLowerCase()}` }, heap));
    };
    return h(
      "div",
      { class: "stack tight" },
      h("h3", {}, PLAYS[play], h("small", {}, ` ${scope(to_heap)}`)),
      heaps.length ? h("ul", { class: "chips" }, heaps.map(opener)) : h("p", { class: "muted" }, "None."),
    );
  }

  return card(visit, {
    route: "losing-heaps",
    title: "Losing heaps",
    about:
      "Single heaps that the player to move loses. The last move loses in misère play, and wins in " +
      "normal play. Choose a heap to play it.",
    settings: { to: box("Up to heap", "heaps-to", "100") },
    draw: (found) => h("div", { class: "halves" }, Object.keys(PLAYS).map((play) => side(play, found[play]))),
  }).element;
}
