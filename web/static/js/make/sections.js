// The list of a book's sections.

import { members, source } from "../answers.js";
import { button, capitalised, field, icon, iconButton, select } from "../controls.js";
import { html } from "../dom.js";
import { files } from "../library.js";
import { control, fold } from "./fields.js";
import {
  isWholeFamily,
  offerUndo,
  ownSections,
  puzzleOf,
  sections,
  usable,
  withValue,
} from "./orders.js";

/** @typedef {import("./orders.js").Values} Values */
/** @typedef {(change: () => void) => void} Quietly */

/** @param {Values[]} next */
function rearrange(next) {
  ownSections.value = next;
}

/** A new section goes before the hints and answers at the end. It prints once it has text. */
function add() {
  const last = sections().findLastIndex(({ kind }) => kind !== "hints" && kind !== "answers");
  rearrange(sections().toSpliced(last + 1, 0, { kind: "text" }));
  document.getElementById(`section-${last + 1}`)?.focus();
}

/** @param {number} index */
function remove(index) {
  const section = sections()[index];
  rearrange(sections().toSpliced(index, 1));
  offerUndo("The section was removed.", () => rearrange(sections().toSpliced(index, 0, section)));
}

/** @param {number} index @param {number} by */
function shift(index, by) {
  rearrange(
    sections()
      .toSpliced(index, 1)
      .toSpliced(index + by, 0, sections()[index]),
  );
  document.getElementById(`section-${index + by}`)?.focus();
}

/** The open family's members are a menu, and a single puzzle has none. @param {FormField} field @param {boolean} single @returns {FormField[]} */
function memberField(field, single) {
  const all = members()?.members;
  if (!all) return [];
  const usual = isWholeFamily() && !single ? "all" : (source.value?.member ?? "");
  return [
    { ...field, control: "menu", default: usual, choices: all.map(({ name }) => [name, name]) },
  ];
}

/** @param {number} index @param {Offers} offers @param {Quietly} quietly */
function row(index, offers, quietly) {
  const section = sections()[index];
  const offer = offers.sections.find((each) => each.kind === section.kind) ?? offers.sections[0];
  const puzzle = puzzleOf(section, offers);
  /** @param {string} name @param {Value | null} value */
  const set = (name, value) =>
    rearrange(sections().with(index, withValue(sections()[index], name, value)));
  /** @param {string} name Another puzzle has other members. */
  const setPuzzle = (name) =>
    rearrange(
      sections().with(index, { ...withValue(sections()[index], "member", null), puzzle: name }),
    );
  const fields = offer.fields.flatMap((each) => {
    if (each.name !== "member") return [each];
    return puzzle ? [{ ...each, leading: false }] : memberField(each, offer.single);
  });
  /** @param {FormField} each */
  const controlOf = (each) =>
    control(each, `${index}-${each.name}`, section[each.name], (value) =>
      quietly(() => set(each.name, value)),
    );
  const others = fields.filter((each) => !each.leading);
  const countSet = () =>
    Object.values(usable(others, sections()[index])).filter((each) => each !== "").length;
  /** @type {[string, string][]} */
  const kinds = offers.sections.map(({ kind }) => [kind, capitalised(kind)]);
  const own = files.value.filter((each) => each.kind === "puzzle").map((each) => each.file);
  const prose = html(
    "textarea",
    {
      id: `section-${index}-text`,
      "aria-label": "Text, in Markdown",
      rows: 4,
      placeholder: "# A heading\n\nYour own words.",
      input: (event) => quietly(() => set("text", event.currentTarget.value)),
    },
    String(section.text ?? ""),
  );
  const named = { id: `section-${index}`, "aria-label": `Section ${index + 1}` };
  const puzzles = select(
    { id: `section-${index}-puzzle` },
    [["", "This puzzle"], ...own, ...offers.puzzles],
    puzzle,
    setPuzzle,
  );
  return html(
    "li",
    { "data-field": index },
    html(
      "div",
      { class: "row tight" },
      select(named, kinds, offer.kind, (kind) => set("kind", kind)),
      iconButton("up", "Move up", { disabled: !index, click: () => shift(index, -1) }),
      iconButton("down", "Move down", {
        disabled: index === sections().length - 1,
        click: () => shift(index, 1),
      }),
      iconButton("close", "Remove section", { click: () => remove(index) }),
    ),
    offer.kind === "text" && prose,
    offer.fields.some((each) => each.name === "member") &&
      html(
        "div",
        { class: "pair" },
        field("Of", puzzles),
        fields.filter((each) => each.leading).map(controlOf),
      ),
    others.length > 0 && fold("Options", false, countSet, others.map(controlOf)),
  );
}

/** @param {Offers} offers @param {Quietly} quietly */
export function sectionList(offers, quietly) {
  return html(
    "section",
    { class: "sections" },
    html("h2", {}, "Sections"),
    html(
      "ol",
      {},
      sections().map((_, index) => row(index, offers, quietly)),
    ),
    button({ id: "add-section", click: add }, icon("add"), "Add a section"),
  );
}
