// The field in which cells are labelled. Each keystroke is written to the board at once.

import { button } from "../controls.js";
import { html } from "../dom.js";
import { edit } from "../editing.js";
import { watch } from "../signals.js";
import { currentBoard, cursor, draft, target } from "./state.js";
import { label } from "./tools.js";

/** "Mon Tue 1-3" stands for five labels. @param {string} text */
function labelsIn(text) {
  return text.split(/[\s,]+/).flatMap((word) => {
    const [, first, last] = word.match(/^(\d{1,3})[-–](\d{1,3})$/)?.map(Number) ?? [];
    return first < last ? Array.from({ length: last - first + 1 }, (_, n) => `${first + n}`) : word;
  });
}

/** @param {AbortSignal} life */
export function labelField(life) {
  /** The labels before this typing began, since a shorter range gives cells back. */
  let before = {};
  let isTyping = false;
  const start = () =>
    Math.max(
      0,
      label.sites().findIndex((site) => site.key === cursor.value?.key),
    );
  const texts = () => labelsIn(box.value.trim());
  const write = () => {
    const [sites, { index }] = [label.sites().slice(start()), target.value];
    /** @type {Record<string, string>} */
    const labels = { ...before };
    for (const [step, text] of texts().slice(0, sites.length).entries()) {
      if (text) labels[sites[step].key] = text;
      else delete labels[sites[step].key];
    }
    isTyping = true;
    edit((next) => Object.assign(next.boards[index], { labels }), `label ${sites[0]?.key}`);
    isTyping = false;
  };
  /** @type {HTMLInputElement} */
  const box = html("input", {
    id: "label-text",
    autocomplete: "off",
    autocapitalize: "off",
    size: 14,
    input: write,
    focus: () => box.select(),
  });
  const show = () => {
    if (isTyping) return;
    before = currentBoard()?.labels ?? {};
    box.value = currentBoard()?.labels[label.sites()[start()]?.key] ?? "";
    if (document.activeElement === box) box.select();
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const sites = label.sites();
    cursor.value = sites[(start() + texts().length) % sites.length] ?? null;
    box.focus();
  };
  watch([cursor, draft], show, life);
  const next = button({ type: "submit" }, "Next");
  return html(
    "form",
    { class: "row", submit },
    html("label", { class: "row" }, "Label", box),
    next,
  );
}
