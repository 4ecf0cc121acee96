// The Explore view: one game, and a card for each thing that can be asked about it.

import { remember } from "../address.js";
import { Latest, attempt, insist } from "../api.js";
import { errorNotice, h, setChildren } from "../dom.js";
import { gamePicker } from "../games.js";
import { antiNimCard, losingHeapsCard, periodCard, tameCard } from "./findings.js";
import { gridCard } from "./grid.js";
import { quotientCard } from "./quotient.js";
import { valuesCard } from "./values.js";
import { Visit } from "./visit.js";

const FIRST_GAME = "kayles";

let lastFollowed = null;

export async function show(root, params, signal) {
  const body = h("div", { class: "stack", onclick: noteLink });
  const shown = new Latest(signal);

  async function draw(settings, untilLeft) {
    const game = settings.get("game") ?? FIRST_GAME;
    const about = await insist("explore/about", { game }, untilLeft);
    document.title = `${about.title} · Explore · misere`;
    setChildren(body, heading(about), cards(new Visit(game, settings, untilLeft), about));
  }

  const complain = (error) => setChildren(body, errorNotice(error));
  const showGame = (settings) => attempt(() => draw(settings, shown.renew()), complain);

  function choose(game) {
    remember("explore", { game });
    showGame(new URLSearchParams({ game }));
  }

  root.append(await gamePicker(params.get("game") ?? FIRST_GAME, choose), body);
  await showGame(params);
  returnToLink(body);
}

function heading(about) {
  return h("header", { class: "stack tight" }, h("h1", {}, about.title), h("p", { class: "muted" }, about.rule));
}

/** Cards take their turns in the order in which they are made. */
function cards(visit, about) {
  if (!about.of_heaps) return [gridCard(visit, about), quotientCard(visit, about)];
  const values = valuesCard(visit);
  const verdicts = [periodCard(visit, values.markPeriod), antiNimCard(visit), tameCard(visit)];
  return [
    values.element,
    h("div", { class: "verdicts" }, verdicts),
    losingHeapsCard(visit),
    gridCard(visit, about),
    quotientCard(visit, about),
  ];
}

function noteLink(event) {
  const link = event.target.closest("a");
  const index = [...event.currentTarget.querySelectorAll("a")].indexOf(link);
  lastFollowed = link && { address: location.hash, href: link.hash, index };
}

/** Back from a game leads to the link that opened it. */
function returnToLink(body) {
  if (lastFollowed?.address !== location.hash) return;
  const link = body.querySelectorAll("a")[lastFollowed.index];
  if (link?.hash !== lastFollowed.href) return;
  link.focus({ preventScroll: true });
  link.scrollIntoView({ block: "center", inline: "nearest" });
}
