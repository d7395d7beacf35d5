// A product's options, as the library declares them.

import { button, field, filePicker, iconButton, select } from "../controls.js";
import { html } from "../dom.js";
import { addFiles, files, removeFile } from "../library.js";
import { saved } from "../saved.js";
import { control, fold } from "./fields.js";
import { choices, choose, chooseAll, chosen, offerUndo, usable, withValue } from "./orders.js";

const unfolded = saved("unfolded", false);

export function addedFiles() {
  const rows = files.value
    .filter((each) => each.kind === "other")
    .map(({ file }) =>
      html(
        "div",
        { class: "heading" },
        html("span", { class: "file-name" }, file),
        iconButton("close", `Remove ${file}`, { click: () => removeFile(file) }),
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

function reset() {
  const before = choices.value;
  chooseAll({});
  offerUndo("The options were reset.", () => {
    choices.value = before;
  });
}

/**
 * The leading options, and the others.
 * @param {Offer} offer
 * @param {(change: () => void) => void} quietly Makes a change that the form already shows.
 */
export function form({ fields, formats }, quietly) {
  const values = usable(fields, chosen());
  /** @param {FormField} each */
  const controlOf = (each) =>
    control(each, each.name, values[each.name], (value) => quietly(() => choose(each, value)));
  /** @type {[string, string][]} */
  const kinds = formats.map((each, index) => [index ? each : "", each.toUpperCase()]);
  const format = select({ id: "format" }, kinds, String(chosen().format ?? ""), (kind) =>
    quietly(() => chooseAll(withValue(chosen(), "format", kind))),
  );
  const others = fields.filter((each) => !each.leading);
  const more = fold(
    "More options",
    unfolded.value,
    () => Object.keys(usable(others, chosen())).length,
    [...others.map(controlOf), addedFiles(), button({ click: reset }, "Reset all options")],
  );
  more.addEventListener("toggle", () => {
    unfolded.value = more.open;
  });
  const leading = fields.filter((each) => each.leading).map(controlOf);
  return [
    html(
      "div",
      { class: "options leading" },
      leading,
      formats.length > 1 && field("Format", format),
    ),
    more,
  ];
}
