// Building elements. A string always becomes a text node, so a user's text is never markup.

/**
 * An attribute whose name begins with "on" is a listener. One that is null, undefined or false is
 * left out, except that false is spelt out for aria-*. Children may be nested arrays.
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replace an element's children, which may be given as for `h`. */
export function setChildren(element, ...children) {
  element.replaceChildren();
  return fill(element, {}, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) element.append(child);
  }
  return element;
}

/** It is switched off by aria-disabled, since a disabled one would drop the keyboard's focus. */
export function button(label, action, attributes = {}) {
  const onclick = ({ currentTarget }) => currentTarget.ariaDisabled !== "true" && action();
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** A control under its label. */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** The server's messages begin in lower case, as on a command line. */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export function errorNotice(error) {
  return h("p", { class: "notice error", role: "alert" }, sentence(error.message));
}

export function undecidedNotice(reason) {
  return h("p", { class: "notice" }, h("strong", {}, "Undecided. "), sentence(reason));
}

/** Write a number or a BigInt with commas. */
export function grouped(number) {
  return number.toLocaleString("en");
}

export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}
