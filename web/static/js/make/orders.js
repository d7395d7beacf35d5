// What the user has asked to make. It belongs to the open puzzle.

import { source, wholeSource } from "../answers.js";
import { drawing, opened } from "../editing.js";
import { files } from "../library.js";
import { notify } from "../notices.js";
import { saved, savedWithPuzzle } from "../saved.js";

/** @typedef {Record<string, Value>} Values */
/** @typedef {import("../signals.js").Signal<Record<string, Values>>} Choices */

export const product = saved("product", "booklet");
/** A book file of the library. It takes the place of the composed book of the puzzle that was open. */
export const bookFile = saved("book-file", { file: "", puzzle: "" });
/** Of a family, whether just the chosen member is wanted. */
export const memberOnly = savedWithPuzzle("member-only", false);
/** For each product, the options that were set, and its `format`. @type {Choices} */
export const choices = savedWithPuzzle("choices", {});
/** The menus in plain view, such as the paper, which the next puzzle starts with. @type {Choices} */
const habits = saved("habits", {});
/** Null until the user edits them. @type {import("../signals.js").Signal<Values[] | null>} */
export const ownSections = savedWithPuzzle("sections", null);

export function chosen() {
  return choices.value[product.value] ?? habits.value[product.value] ?? {};
}

/** @param {Values} values @param {string} name @param {Value | null} value Null, or no text, leaves the default. */
export function withValue(values, name, value) {
  const { [name]: _, ...others } = values;
  return value === null || value === "" ? others : { ...others, [name]: value };
}

/** @param {Values} values */
export function chooseAll(values) {
  choices.value = { ...choices.value, [product.value]: values };
}

/** @param {FormField} field @param {Value | null} value */
export function choose({ name, leading, control }, value) {
  chooseAll(withValue(chosen(), name, value));
  if (!leading || !control.endsWith("menu")) return;
  const habit = withValue(habits.value[product.value] ?? {}, name, value);
  habits.value = { ...habits.value, [product.value]: habit };
}

/** Offer to undo a change, for as long as its puzzle is open. @param {string} message @param {() => void} undo */
export function offerUndo(message, undo) {
  const puzzle = opened.value;
  notify(message, { label: "Undo", run: () => puzzle === opened.value && undo() });
}

export function isWholeFamily() {
  return !!drawing.value?.family && !memberOnly.value;
}

/** @returns {Values[]} */
export function sections() {
  const posed = isWholeFamily() ? "silhouettes" : "challenges";
  return ownSections.value ?? [{ kind: posed }, { kind: "hints" }, { kind: "answers" }];
}

/** @param {string} name Of a book file in the library. */
export function orderBook(name) {
  bookFile.value = { file: name, puzzle: opened.value ?? "" };
  product.value = "book";
}

/** @param {Value} name */
const isInLibrary = (name) => files.value.some((each) => each.file === name);

/** The book file in use. One that was deleted counts again once it is restored. */
export function ownBook() {
  const { file, puzzle } = bookFile.value;
  const isOrdered = product.value === "book" && puzzle === (opened.value ?? "");
  return isOrdered && isInLibrary(file) ? file : "";
}

/** The values that these fields can show. A file that has gone leaves the default. @param {FormField[]} fields @param {Values} values */
export function usable(fields, values) {
  /** @param {FormField} field */
  const isUsable = ({ name, suffixes, choices: offered }) =>
    name in values &&
    (!suffixes.length ||
      offered.some(([each]) => each === values[name]) ||
      isInLibrary(values[name]));
  return Object.fromEntries(fields.filter(isUsable).map(({ name }) => [name, values[name]]));
}

/** The section's puzzle, or nothing for the open one. @param {Values} section @param {Offers} offers */
export function puzzleOf({ puzzle = "" }, offers) {
  return offers.puzzles.includes(String(puzzle)) || isInLibrary(puzzle) ? String(puzzle) : "";
}

/** @param {Offers} offers */
export function offered({ products }) {
  return products.find((each) => each.name === product.value) ?? products[0];
}

/** Null while there is no puzzle to make it of. @param {Offers} offers @returns {MakeRequest | null} */
export function request(offers) {
  const { name, fields, formats, single } = offered(offers);
  if (ownBook()) return { source: null, order: { product: name, book: ownBook() } };
  /** @type {Values[]} */
  const listed = (name === "book" ? sections() : []).map((each) => ({
    ...each,
    puzzle: puzzleOf(each, offers),
  }));
  /** @param {Values} section */
  const needsMember = ({ kind, puzzle, member }) =>
    !puzzle && !member && offers.sections.some((each) => each.kind === kind && each.single);
  const isWhole = isWholeFamily() && !single && !listed.some(needsMember);
  const of = isWhole ? wholeSource() : source.value;
  const order = {
    product: name,
    format: formats.find((each) => each === chosen().format) ?? "",
    options: usable(fields, chosen()),
    whole: !memberOnly.value,
    sections: listed,
    keep: name === "book" && !!(ownSections.value || choices.value.book),
  };
  return of && { source: of, order };
}
