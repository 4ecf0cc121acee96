// Light or dark: as the system says, until the visitor chooses.

import { recall, store } from "./storage.js";

export function setUpTheme(button) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = recall("localStorage", "theme");
  const isDark = () => (chosen ? chosen === "dark" : system.matches);

  function apply() {
    if (chosen) document.documentElement.dataset.theme = chosen;
    button.ariaPressed = isDark();
  }

  button.addEventListener("click", () => {
    chosen = isDark() ? "light" : "dark";
    store("localStorage", "theme", chosen);
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}
