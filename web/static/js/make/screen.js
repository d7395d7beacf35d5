// The Make screen: a product, its options, and the result.

import { family, members, source } from "../answers.js";
import { call } from "../api.js";
import { button, checkbox } from "../controls.js";
import { html } from "../dom.js";
import { drawing, opened } from "../editing.js";
import { files, refreshFiles } from "../library.js";
import { memberPicker } from "../members.js";
import { awaited } from "../pending.js";
import { pause, watch } from "../signals.js";
import { Task } from "../task.js";
import { annotate, refill } from "./fields.js";
import { addedFiles, form } from "./form.js";
import {
  bookFile,
  choices,
  isWholeFamily,
  memberOnly,
  offered,
  ownBook,
  ownSections,
  product,
  request,
} from "./orders.js";
import { preview } from "./preview.js";
import { sectionList } from "./sections.js";

const TYPING_PAUSE = 350; // milliseconds
const ORDER = [product, bookFile, choices, ownSections, memberOnly, files, drawing, source];

/** A product that takes one member says so, and has no box to tick. @param {Offer} offer @param {Element} picker */
function memberChoice({ single }, picker) {
  if (!drawing.value?.family) return null;
  const noun = members()?.kind === "date" ? "date" : "member";
  const box = checkbox("member-only", `One ${noun} only`, memberOnly.value, (on) => {
    memberOnly.value = on;
  });
  return html(
    "div",
    { class: "field" },
    single ? html("span", {}, `For one ${noun}`) : box,
    (single || memberOnly.value) && picker,
  );
}

function bookFileNote() {
  const click = () => {
    bookFile.value = { file: "", puzzle: "" };
  };
  return html(
    "div",
    { class: "options" },
    html("p", {}, "From your book file ", html("span", { class: "file-name" }, ownBook()), "."),
    addedFiles(),
    button({ click }, "Compose one here instead"),
  );
}

/** @param {Offers} offers @param {AbortSignal} life */
function productTabs({ products }, life) {
  const tabs = products.map(({ name, title }) => {
    const click = () => {
      product.value = name;
    };
    return button({ id: `product-${name}`, click }, title);
  });
  const mark = () => {
    tabs.forEach((tab, index) => {
      tab.ariaPressed = String(products[index].name === product.value);
    });
  };
  watch([product], mark, life);
  return html("div", { class: "products", role: "group", "aria-label": "Product" }, tabs);
}

/**
 * The form. It is built again only when something other than its own fields changes what it shows.
 * @param {Offers} offers @param {Task<Made, FormNews>} making @param {AbortSignal} life
 */
function side(offers, making, life) {
  const [element, picker] = [html("aside"), memberPicker(life)];
  let [shown, isQuiet] = ["", false];
  /** @param {() => void} change */
  const quietly = (change) => {
    isQuiet = true;
    change();
    isQuiet = false;
  };
  const mark = () => making.value.early && annotate(element, making.value.early);
  const show = () => {
    const state = JSON.stringify([
      [product, choices, ownSections, memberOnly, opened].map((each) => each.value),
      files.value.map((each) => each.file),
      [ownBook(), drawing.value?.family, members()?.members.length, source.value?.member],
    ]);
    const isShown = isQuiet || state === shown;
    shown = state;
    if (isShown) return;
    const offer = offered(offers);
    const about = isWholeFamily() ? offer.aboutFamily : offer.about;
    const [leading, more] = form(offer, quietly);
    const list = offer.name === "book" && sectionList(offers, quietly);
    const fields = ownBook()
      ? [bookFileNote()]
      : [memberChoice(offer, picker), leading, list, more];
    refill(element, html("h1", {}, offer.title), html("p", { class: "muted" }, about), fields);
    mark();
  };
  watch([...ORDER, family, opened], show, life);
  watch([making], mark, life);
  return element;
}

/** @param {Offers} offers @param {AbortSignal} life */
function workshop(offers, life) {
  /** @type {Task<Made, FormNews>} */
  const making = new Task(life);
  let asked = "";
  const remake = () => {
    const next = request(offers);
    // A font or a text may have been replaced under its name.
    const used = files.value.filter(({ file, kind }) => kind === "other" || file === ownBook());
    if (JSON.stringify([next, used]) === asked) return;
    asked = JSON.stringify([next, used]);
    if (!next) return making.clear();
    const isTyped = document.activeElement?.matches("input:not([type]), textarea");
    making.start(async (reporter) => {
      await pause(isTyped ? TYPING_PAUSE : 0, reporter.signal);
      return call("make", next, reporter);
    });
  };
  watch(ORDER, remake, life);
  const options = side(offers, making, life);
  return html(
    "div",
    { class: "make" },
    productTabs(offers, life),
    options,
    preview(making, options, life),
  );
}

/** @param {AbortSignal} life */
export function makeScreen(life) {
  /** @type {Task<Offers>} */
  const task = new Task(life);
  task.start(
    async (reporter) => (await Promise.all([call("products", {}, reporter), refreshFiles()]))[0],
  );
  return awaited(task, { doing: "Reading…", failed: "Nothing can be made" }, workshop, life);
}
