// Shows the view that the address names. A view's module exports show(root, params, signal).

import { current } from "./address.js";
import { ApiError, wasCancelled } from "./api.js";
import { errorNotice, h } from "./dom.js";
import { offers } from "./games.js";
import { setUpTheme } from "./theme.js";

const tabs = [...document.querySelectorAll("nav a[data-view]")];
let showing = new AbortController();

async function showCurrentView() {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const { view, params } = current();
  const root = h("div", { class: `stack view-${view}` });
  const tab = tabs.find((each) => each.dataset.view === view);
  for (const each of tabs) each.ariaCurrent = each === tab ? "page" : null;
  document.title = tab ? `${tab.textContent} · misere` : "misere";
  document.querySelector("main").replaceChildren(root);
  try {
    if (!tab) throw new ApiError("there is no such view; choose one above");
    const [{ show }, { has_atlas }] = await Promise.all([import(`./${view}/view.js`), offers()]);
    document.querySelector("[data-view=atlas]").hidden = !has_atlas;
    if (!signal.aborted) await show(root, params, signal);
  } catch (error) {
    if (wasCancelled(error)) return;
    root.append(errorNotice(error));
    if (!(error instanceof ApiError)) throw error;
  }
}

/** A view's tab leads back to where it was left. */
function keepPlace() {
  const tab = tabs.find((each) => each.ariaCurrent);
  if (tab?.dataset.view === current().view) tab.hash = location.hash;
}

setUpTheme(document.querySelector("#theme"));
addEventListener("click", keepPlace, { capture: true });
addEventListener("hashchange", showCurrentView);
showCurrentView();
