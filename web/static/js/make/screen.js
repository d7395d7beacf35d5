// The Make screen: a product, its options, and the result.

import { call } from "../api.js";
import { button, checkbox } from "../controls.js";
import { fill, html } from "../dom.js";
import { drawing } from "../editing.js";
import { memberPicker } from "../members.js";
import { attempt } from "../notices.js";
import { watch } from "../signals.js";
import { addedFiles, form } from "./form.js";
import { choose, chosen, files, memberOnly, product } from "./orders.js";
import { preview } from "./preview.js";
import { sectionList } from "./sections.js";

/** @param {AbortSignal} life */
function memberChoice(life) {
  const picker = html("div", {}, memberPicker(life));
  const box = checkbox("member-only", "One member only", memberOnly.value, (on) => {
    memberOnly.value = on;
  });
  const element = html("div", { class: "options" }, box, picker);
  const show = () => {
    element.hidden = !drawing.value?.family;
    picker.hidden = !memberOnly.value;
  };
  watch([drawing, memberOnly], show, life);
  return element;
}

/** @param {string} name @param {() => void} rebuild */
function ownBook(name, rebuild) {
  const click = () => {
    choose("book", null);
    rebuild();
  };
  const about = html(
    "p",
    {},
    "From your book file ",
    html("span", { class: "file-name" }, name),
    ".",
  );
  return html(
    "div",
    { class: "options" },
    about,
    addedFiles(),
    button({ click }, "Compose one here instead"),
  );
}

/** @param {AbortSignal} life */
export function makeScreen(life) {
  const [tabs, side] = [
    html("div", { class: "products", role: "group", "aria-label": "Product" }),
    html("aside"),
  ];
  attempt(async () => {
    const { products, sections, puzzles } = await call("products", {}, { signal: life });
    const members = memberChoice(life);
    /** @param {Offer} each */
    const tab = ({ name, title }) => {
      const click = () => {
        product.value = name;
      };
      return button(
        { id: `product-${name}`, "aria-pressed": name === product.value, click },
        title,
      );
    };
    const show = () => {
      const current = products.find((each) => each.name === product.value) ?? products[0];
      const { book } = chosen();
      fill(tabs, products.map(tab));
      fill(side, html("h1", {}, current.title), html("p", { class: "muted" }, current.about));
      if (book) return side.append(ownBook(String(book), show));
      const [leading, more] = form(current, show);
      side.append(
        members,
        leading,
        current.name === "book" ? sectionList(sections, puzzles) : "",
        more,
      );
    };
    watch([product, files], show, life);
  });
  return html("div", { class: "make" }, tabs, side, preview(life));
}
