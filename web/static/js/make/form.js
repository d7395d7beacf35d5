// A product's options, as the library declares them.

import { button, checkbox, field, filePicker, iconButton, input, select } from "../controls.js";
import { html } from "../dom.js";
import { addFiles } from "../opening.js";
import { saved } from "../saved.js";
import { choices, choose, chosen, detach, files, product } from "./orders.js";

const unfolded = saved("unfolded", false);

/** @param {Field} option */
function control({ name, label, help, kind, choices: offered, default: usual }) {
  const [id, value] = [`option-${name}`, chosen()[name] ?? ""];
  const about = html("small", { id: `${id}-help` }, help);
  const attributes = { id, "aria-describedby": about.id };
  if (kind === "switch") {
    const box = checkbox(id, label, value === true, (on) => choose(name, on || null));
    return html("div", { class: "field" }, box, about);
  }
  if (kind === "text" || kind === "number") {
    const list = html(
      "datalist",
      { id: `${id}-list` },
      offered.map(([each]) => html("option", {}, each)),
    );
    const box = input(
      { ...attributes, type: kind, value: String(value), placeholder: usual, list: list.id },
      (text) => choose(name, kind === "number" && text ? Number(text) : text),
    );
    about.append(list);
    return field(label, box, about);
  }
  /** @type {Record<string, (string | [string, string])[]>} */
  const lists = {
    either: [
      ["true", "Yes"],
      ["false", "No"],
    ],
    choice: offered,
    file: [...offered, ...Object.keys(files.value)],
  };
  /** @type {[string, string]} */
  const unset = ["", usual || "Default"];
  const commit = (/** @type {string} */ text) =>
    choose(name, kind === "either" && text ? text === "true" : text);
  const others = lists[kind].filter((each) => !Array.isArray(each) || each[0] !== usual);
  return field(label, select(attributes, [unset, ...others], String(value), commit), about);
}

export function addedFiles() {
  const rows = Object.keys(files.value).map((name) =>
    html(
      "div",
      { class: "heading" },
      html("span", { class: "file-name" }, name),
      iconButton("close", `Remove ${name}`, { click: () => detach(name) }),
    ),
  );
  return html(
    "div",
    { class: "field" },
    html("span", {}, "Your files"),
    rows,
    filePicker("Add files", addFiles),
    html(
      "small",
      {},
      "Fonts, layouts, themes, machines, materials, or a book's text and pictures.",
    ),
  );
}

/** @param {Offer} of @param {() => void} rebuild */
export function form({ fields, formats }, rebuild) {
  /** @type {[string, string][]} */
  const kinds = formats.map((each, index) => [index ? each : "", each.toUpperCase()]);
  const reset = () => {
    choices.value = { ...choices.value, [product.value]: {} };
    rebuild();
  };
  const more = html(
    "details",
    { open: unfolded.value },
    html("summary", {}, "More options"),
    html(
      "div",
      { class: "options" },
      fields.filter((each) => !each.leading).map(control),
      addedFiles(),
      button({ click: reset }, "Reset all options"),
    ),
  );
  more.addEventListener("toggle", () => {
    unfolded.value = more.open;
  });
  return [
    html(
      "div",
      { class: "options leading" },
      fields.filter((each) => each.leading).map(control),
      formats.length > 1 &&
        field(
          "Format",
          select({ id: "format" }, kinds, String(chosen().format ?? ""), (kind) =>
            choose("format", kind),
          ),
        ),
    ),
    more,
  ];
}
