// The buttons, fields and small displays that every screen uses.

import { html, svg } from "./dom.js";

/** @typedef {import("./dom.js").Attributes} Attributes */
/** @typedef {import("./dom.js").Child} Child */

const ICONS = {
  add: "M10 4v12M4 10h12",
  close: "M5 5l10 10M15 5L5 15",
  copy: "M7 7h10v10H7zM13 4V3H3v10h1",
  down: "M5 8l5 5 5-5",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  fix: "M7 3h6M8 3v5l-3 4h10l-3-4V3M10 12v5",
  flip: "M10 2v16M7 5v10H2zM13 5v10h5z",
  hint: "M8 17h4M7.5 14c0-2.5-2.5-3-2.5-6a5 5 0 0 1 10 0c0 3-2.5 3.5-2.5 6z",
  label: "M4 16l6-13 6 13M6.5 11.5h7",
  left: "M12 5l-5 5 5 5",
  no: "M10 2a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM7 7l6 6M13 7l-6 6",
  outline: "M3 16L6 4l11 3-3 9z",
  paint: "M3 3h7v7H3zM10 10h7v7h-7zM3 10h7v7H3z",
  redo: "M12 4l4 4-4 4M16 8H8a4 4 0 0 0 0 8h3",
  right: "M8 5l5 5-5 5",
  turn: "M16 3v4h-4M16 7a6.5 6.5 0 1 0 .5 4",
  undo: "M8 4L4 8l4 4M4 8h8a4 4 0 0 1 0 8H9",
  up: "M5 12l5-5 5 5",
  warning: "M10 3l8 14H2zM10 8v4M10 14.5v.1",
  yes: "M10 2a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM6.5 10l2.5 2.5 4.5-5",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/** @param {Attributes} attributes @param {Child[]} children */
export function button(attributes, ...children) {
  return html("button", { type: "button", ...attributes }, ...children);
}

/** @param {IconName} name @param {string} label @param {Attributes} attributes */
export function iconButton(name, label, attributes) {
  return button({ class: "plain", "aria-label": label, title: label, ...attributes }, icon(name));
}

/** @param {string} label @param {Child} control @param {Child} [help] */
export function field(label, control, help) {
  const name = html("span", {}, label);
  return html("div", { class: "field" }, html("label", {}, name, control), help);
}

/** @param {Attributes} attributes @param {(value: string) => void} commit */
export function input(attributes, commit) {
  const element = html("input", { autocomplete: "off", spellcheck: "false", ...attributes });
  element.addEventListener("change", () => commit(element.value.trim()));
  return element;
}

/**
 * @param {Attributes} attributes
 * @param {(string | [value: string, label: string])[]} choices
 * @param {string} chosen
 * @param {(value: string) => void} commit
 */
export function select(attributes, choices, chosen, commit) {
  const options = choices.map((choice) => {
    const [value, label] = typeof choice === "string" ? [choice, choice] : choice;
    return html("option", { value, selected: value === chosen }, label);
  });
  const element = html("select", attributes, options);
  element.addEventListener("change", () => commit(element.value));
  return element;
}

/** @param {string} id @param {string} label @param {boolean} on @param {(on: boolean) => void} commit */
export function checkbox(id, label, on, commit) {
  const box = html("input", { id, type: "checkbox", checked: on });
  box.addEventListener("change", () => commit(box.checked));
  return html("label", { class: "check" }, box, label);
}

/** A button that asks for files. @param {Child} label @param {(files: File[]) => void} take */
export function filePicker(label, take) {
  const picker = html("input", { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => {
    take([...(picker.files ?? [])]);
    picker.value = "";
  });
  return html("span", {}, button({ click: () => picker.click() }, label), picker);
}

/** A sentence with a sign, so that its colour is never the only cue. @param {"yes" | "no" | "warning" | "hint"} kind @param {Child[]} text */
export function remark(kind, ...text) {
  return html("p", { class: `remark ${kind}` }, icon(kind), html("span", {}, ...text));
}

/** A progress bar whose button stays in place while the bar moves. @param {() => void} stop */
export function meter(stop) {
  const bar = html("progress", { "aria-label": "Progress" });
  const words = html("span", { class: "muted" });
  const element = html("div", { class: "meter" }, bar, words, button({ click: stop }, "Stop"));
  /** @param {string} doing @param {JobProgress | null} [progress] */
  const show = (doing, progress) => {
    if (progress?.done) bar.value = progress.done;
    else bar.removeAttribute("value");
    words.textContent = progress?.found
      ? `${Math.floor(progress.done * 100)}%, ${number(progress.found)} found`
      : doing;
  };
  return { element, show };
}

/** @param {number} value */
export function number(value) {
  return value.toLocaleString("en");
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A file's name at the start stays as it is. @param {string} text */
export function capitalised(text) {
  if (/^\S+\.\w+[:,]/.test(text)) return text;
  return text.charAt(0).toUpperCase() + text.slice(1);
}
