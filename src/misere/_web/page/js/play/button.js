// A button is switched off by aria-disabled, since a disabled one would drop the keyboard's focus.

import { h } from "../dom.js";

export function button(label, action, attributes = {}) {
  const onclick = ({ currentTarget }) => currentTarget.ariaDisabled !== "true" && action();
  return h("button", { type: "button", onclick, ...attributes }, label);
}
