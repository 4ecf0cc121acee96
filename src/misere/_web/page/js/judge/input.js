// The box for a judge's input, which also takes a file that is dropped or chosen.

import { ApiError } from "../api.js";
import { button, h } from "../dom.js";

const MOST_BYTES = 2 * 2 ** 20;

export function inputBox(text, { onFile, onError }) {
  const area = h("textarea", {
    id: "judge-input",
    class: "mono",
    rows: 12,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "Paste a judge's input here, or drop a file.",
  });
  area.value = text;
  const chooser = h("input", {
    type: "file",
    hidden: true,
    onchange: () => load(chooser.files[0]).finally(() => (chooser.value = "")),
  });

  async function load(file) {
    if (!file) return;
    try {
      area.value = await textOf(file);
    } catch (error) {
      onError(error instanceof ApiError ? error : new ApiError(`${file.name} cannot be read`));
      return;
    }
    onFile();
  }

  /** Let a file be dropped anywhere on an element. */
  function acceptDrops(element) {
    const hasFile = (event) => event.dataTransfer.types.includes("Files");
    for (const name of ["dragover", "dragleave", "drop"]) {
      element.addEventListener(name, (event) => {
        if (!hasFile(event)) return;
        event.preventDefault();
        area.classList.toggle("receiving", name === "dragover");
        if (name === "drop") load(event.dataTransfer.files[0]);
      });
    }
  }

  /** Select a line, counted from 1, and scroll to it. */
  function pointAt(line) {
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    const height = parseFloat(getComputedStyle(area).lineHeight);
    area.scrollTo(0, (line - 1) * height - area.clientHeight / 2);
  }

  const open = button("Open a file…", () => chooser.click());
  return { area, opener: [open, chooser], acceptDrops, pointAt };
}

async function textOf(file) {
  if (file.size > MOST_BYTES) {
    throw new ApiError(`${file.name} is over 2 MB; the command misere judge takes any size`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** Windows saves text as UTF-16, with or without the mark that says so. */
function encodingOf([first, second]) {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}
