// The control for one declared option.

import { checkbox, field, input, select } from "../controls.js";
import { fill, html } from "../dom.js";
import { files } from "../library.js";

const OTHER = "\n"; // stands for typed text in an open menu; no value is a line break

/** @typedef {(value: Value | null) => void} Commit */
/** @typedef {{id: string, "aria-describedby": string}} Named */

/** @param {FormField} option @param {Named} named @param {Value} value @param {Commit} commit @param {[string, string][]} [more] */
function menu({ choices, suffixes, default: usual }, named, value, commit, more = []) {
  const own = files.value
    .filter(
      ({ file, kind }) =>
        kind === "other" && suffixes.some((end) => file.toLowerCase().endsWith(end)),
    )
    .map(({ file }) => file);
  return select(
    named,
    [["", defaultLabel(usual)], ...choices, ...own, ...more],
    String(value),
    commit,
  );
}

/** A menu whose last choice shows a box for any other value. @param {FormField} option @param {Named} named @param {Value} value @param {Commit} commit */
function openMenu(option, named, value, commit) {
  const isOther = value !== "" && !option.choices.some(([each]) => each === value);
  const about = {
    "aria-label": `Other ${option.label.toLowerCase()}`,
    placeholder: "170x240, or 6x9in",
  };
  const box = input({ ...about, value: isOther ? String(value) : "", hidden: !isOther }, commit);
  /** @type {Commit} */
  const pick = (picked) => {
    box.hidden = picked !== OTHER;
    commit(picked === OTHER ? box.value.trim() : picked);
    if (picked === OTHER) box.focus();
  };
  const list = menu(option, named, isOther ? OTHER : value, pick, [[OTHER, "Another size…"]]);
  return { list, box };
}

/** A box to tick for each choice. @param {FormField} option @param {string} id @param {Value} value @param {Commit} commit */
function ticks({ label, choices, default: usual }, id, value, commit) {
  const names = choices.map(([each]) => each);
  const on = new Set(value === "all" ? names : String(value || usual).split(/[\s,]+/));
  const boxes = choices.map(([each, words]) =>
    checkbox(`${id}-${each}`, words, on.has(each), (ticked) => {
      on[ticked ? "add" : "delete"](each);
      const text = names.filter((name) => on.has(name)).join(",");
      commit(text === usual ? null : text || "none");
    }),
  );
  return [
    html("span", {}, label),
    html("div", { class: "ticks", role: "group", "aria-label": label }, boxes),
  ];
}

/** @param {string} usual */
const defaultLabel = (usual) => (usual ? `${usual} (default)` : "Default");

/**
 * @param {FormField} option
 * @param {string} key By which the server blames it.
 * @param {Value | undefined} given
 * @param {Commit} commit
 */
export function control(option, key, given, commit) {
  const [{ label, default: usual }, id, value] = [option, `option-${key}`, given ?? ""];
  const help = html("small", { id: `${id}-help` }, option.help);
  const named = { id, "aria-describedby": help.id };
  const group = (/** @type {Element[]} */ ...parts) => html("div", { class: "field" }, parts, help);
  /** @type {Record<FormField["control"], () => HTMLElement>} */
  const builders = {
    switch: () => group(checkbox(id, label, value === true, (on) => commit(on || null))),
    list: () => group(...ticks(option, id, value, commit)),
    text: () =>
      field(label, input({ ...named, value: String(value), placeholder: usual }, commit), help),
    "long text": () => {
      const typed = (/** @type {any} */ event) => commit(event.currentTarget.value.trim());
      const box = html("textarea", { ...named, rows: 4, input: typed }, String(value));
      return field(label, box, help);
    },
    number: () => {
      const attributes = {
        ...named,
        value: String(value),
        placeholder: usual,
        inputmode: "decimal",
      };
      return field(label, input(attributes, commit), help);
    },
    menu: () => field(label, menu(option, named, value, commit), help),
    either: () => {
      const answer = (/** @type {Value | null} */ text) => commit(text ? text === "true" : null);
      return field(
        label,
        menu(option, named, value, answer, [
          ["true", "Yes"],
          ["false", "No"],
        ]),
        help,
      );
    },
    "open menu": () => {
      const { list, box } = openMenu(option, named, value, commit);
      const element = field(label, list, help);
      help.before(box);
      return element;
    },
  };
  const element = builders[option.control]();
  element.dataset.field = key;
  return element;
}

/** @param {Element} form @param {string} key */
export function fieldOf(form, key) {
  return form.querySelector(`[data-field="${CSS.escape(key)}"]`);
}

/** Show the values in force, and mark the fields at fault. Nothing moves. @param {Element} form @param {FormNews} news */
export function annotate(form, { defaults, blamed }) {
  for (const [key, usual] of Object.entries(defaults)) {
    const box = fieldOf(form, key)?.querySelector("select, input");
    if (box instanceof HTMLSelectElement) box.options[0].text = defaultLabel(usual);
    else if (box instanceof HTMLInputElement) box.placeholder = usual;
  }
  const faulty = blamed.length ? fieldOf(form, blamed[0]) : null;
  for (const each of form.querySelectorAll("[data-field]")) {
    each.classList.toggle("faulty", each === faulty);
    if (each.matches(".field"))
      each.querySelector("select, input")?.setAttribute("aria-invalid", String(each === faulty));
  }
}

/**
 * Replace a form's fields, but keep the caret and the sections that are unfolded.
 * @param {Element} form @param {Parameters<typeof fill>[1][]} children
 */
export function refill(form, ...children) {
  const typing = /** @type {HTMLInputElement | null} */ (form.querySelector(":focus"));
  const { id = "", selectionStart = null, selectionEnd = null } = typing ?? {};
  const unfolded = [...form.querySelectorAll("li:has(> details[open])")];
  fill(form, ...children);
  for (const section of unfolded) {
    const now = fieldOf(form, section.getAttribute("data-field") ?? "");
    now?.querySelector("details")?.setAttribute("open", "");
  }
  const box = /** @type {HTMLInputElement | null} */ (document.getElementById(id));
  box?.focus({ preventScroll: true });
  if (selectionStart !== null) box?.setSelectionRange(selectionStart, selectionEnd);
}

/** Bring a field into view, wherever it is folded away. @param {Element} element */
export function reveal(element) {
  const fold = element.closest("details");
  if (fold) fold.open = true;
  element.scrollIntoView({ block: "center" });
  const boxes = [
    ...element.querySelectorAll("textarea, input:not([hidden])"),
    element.querySelector("select"),
  ];
  const box = boxes.find((each) => each instanceof HTMLElement && each.checkVisibility());
  if (box instanceof HTMLElement) box.focus({ preventScroll: true });
}

/**
 * Fields that are folded away. Its heading counts those that are set, so that none acts unseen.
 * @param {string} title @param {boolean} open @param {() => number} count @param {Element[]} children
 */
export function fold(title, open, count, children) {
  const tally = html("span", { class: "muted" });
  const recount = () => {
    tally.textContent = count() ? ` · ${count()} set` : "";
  };
  recount();
  return html(
    "details",
    { open, input: recount, change: recount },
    html("summary", {}, title, tally),
    html("div", { class: "options" }, children),
  );
}
