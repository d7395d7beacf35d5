// The buttons, fields and small displays that every screen uses.

import { html, svg } from "./dom.js";

/** @typedef {import("./dom.js").Attributes} Attributes */
/** @typedef {import("./dom.js").Child} Child */

const ICONS = {
  add: "M10 4v12M4 10h12",
  apart: "M8 8h4v4H8zM3 7V3h4M3 3l3 3M17 7V3h-4M17 3l-3 3M3 13v4h4M3 17l3-3M17 13v4h-4M17 17l-3-3",
  calendar: "M3 5h14v12H3zM3 9h14M7 3v3M13 3v3",
  close: "M5 5l10 10M15 5L5 15",
  copy: "M7 7h10v10H7zM13 4V3H3v10h1",
  down: "M5 8l5 5 5-5",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M8 8h4v4H8z",
  fix: "M7 3h6M8 3v5l-3 4h10l-3-4V3M10 12v5",
  flip: "M10 2v16M7 5v10H2zM13 5v10h5z",
  gallery: "M3 3h6v6H3zM11 3h6v6h-6zM3 11h6v6H3zM11 11h6v6h-6z",
  hint: "M8 17h4M7.5 14c0-2.5-2.5-3-2.5-6a5 5 0 0 1 10 0c0 3-2.5 3.5-2.5 6z",
  label: "M4 16l6-13 6 13M6.5 11.5h7",
  left: "M12 5l-5 5 5 5",
  mark: "M3 3h14v14H3zM3 3l14 14M17 3L3 17",
  no: "M10 2a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM7 7l6 6M13 7l-6 6",
  open: "M3 3h14v14H3zM10 7a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  outline: "M3 16L6 4l11 3-3 9z",
  paint: "M3 3h7v7H3zM10 10h7v7h-7zM3 10h7v7H3z",
  push: "M2 4v12h12zM8 4h10v10z",
  redo: "M12 4l4 4-4 4M16 8H8a4 4 0 0 0 0 8h3",
  rename: "M3 17l1-4L14 3l3 3L7 16zM12 5l3 3",
  right: "M8 5l5 5-5 5",
  room: "M9 3a6 6 0 1 0 0 12A6 6 0 0 0 9 3zM13.5 13.5L17 17M6.5 9h5",
  trash: "M3 6h14M8 6V3h4v3M5 6l1 11h8l1-11M8.5 9v5M11.5 9v5",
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

/** It commits each keystroke, so nothing is lost with the focus. @param {Attributes} attributes @param {(value: string) => void} commit */
export function input(attributes, commit) {
  return html("input", {
    autocomplete: "off",
    spellcheck: "false",
    ...attributes,
    input: (event) => commit(event.currentTarget.value.trim()),
  });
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
  const change = (/** @type {any} */ event) => commit(event.currentTarget.value);
  return html("select", { ...attributes, change }, options);
}

/** @param {string} id @param {string} label @param {boolean} on @param {(on: boolean) => void} commit */
export function checkbox(id, label, on, commit) {
  const change = (/** @type {any} */ event) => commit(event.currentTarget.checked);
  const box = html("input", { id, type: "checkbox", checked: on, change });
  return html("label", { class: "check" }, box, label);
}

/** A button that asks for files. @param {Child} label @param {(files: File[]) => void} take */
export function filePicker(label, take) {
  const change = (/** @type {any} */ { currentTarget: picker }) => {
    take([...picker.files]);
    picker.value = "";
  };
  const click = (/** @type {any} */ event) => event.currentTarget.nextSibling.click();
  const picker = html("input", { type: "file", multiple: true, hidden: true, change });
  return html("span", {}, button({ click }, label), picker);
}

/**
 * Show a modal dialog, which is removed once it closes.
 * @param {{title: string, kind?: string, close?: string, closed?: () => void}} about `close` is the label of that button.
 * @param {Child[]} children
 */
export function dialog({ title, kind, close: label = "Close", closed }, ...children) {
  const close = () => {
    element.remove();
    closed?.();
  };
  const dismiss = iconButton("close", label, { click: () => element.close() });
  /** @type {HTMLDialogElement} */
  const element = html(
    "dialog",
    { class: kind, "aria-label": title, close },
    html("div", { class: "heading" }, html("h1", {}, title), dismiss),
    children,
  );
  document.body.append(element);
  element.showModal();
  return element;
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
  if (/^\S+\.\w+[:, ]/.test(text)) return text;
  return text.charAt(0).toUpperCase() + text.slice(1);
}
