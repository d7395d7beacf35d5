// The puzzle file as text, with its problems marked on their lines.

import { button, icon, remark } from "../controls.js";
import { fill, html, patch } from "../dom.js";
import { downloadFile, drawing, isDrawingAhead, opened, type, version } from "../editing.js";
import { watch } from "../signals.js";

/** @param {AbortSignal} life */
export function filePanel(life) {
  const name = html("span", { class: "file-name" });
  const numbers = html("div", { class: "numbers", "aria-hidden": true });
  const problems = html("div", { class: "problems", role: "status" });
  /** @type {HTMLTextAreaElement} */
  const text = html("textarea", {
    "aria-label": "Puzzle file",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    input: (event) => type(text.value, !/Paste|Drop|Cut/.test(event.inputType ?? "")),
    scroll: () => numbers.scrollTo(0, text.scrollTop),
  });

  const editor = html("div", { class: "editor" }, numbers, text);

  /** @param {number} line */
  function selectLine(line) {
    const lines = text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    text.focus();
    text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    text.scrollTop = (line - 3) * (numbers.firstElementChild?.clientHeight ?? 0);
  }

  /** @param {"no" | "warning"} kind @param {Problem} problem */
  function report(kind, { line, message }) {
    const link =
      line !== null && button({ class: "link", click: () => selectLine(line) }, `Line ${line}`);
    return remark(kind, link, link && ": ", message);
  }

  /** The caret goes to the end of what changed, as after any undo. @param {string} next */
  function replaceText(next) {
    const before = text.value;
    let same = 0;
    while (same < next.length && next.at(-1 - same) === before.at(-1 - same)) same += 1;
    text.value = next;
    if (document.activeElement === text)
      text.setSelectionRange(next.length - same, next.length - same);
  }

  function show() {
    const now = version.value;
    if (text.value !== now?.text) replaceText(now?.text ?? "");
    // Typing in a text that lacks the latest drawing would discard that drawing.
    text.readOnly = isDrawingAhead() && !drawing.value;
    editor.ariaBusy = String(!drawing.value);
    name.textContent = opened.value;
    const { problem = null, warnings = [], draft = null } = drawing.value ?? {};
    // A drawing that is merely unfinished is the answer panel's to explain.
    const fault = problem && (!draft || problem.line !== null) ? problem : null;
    text.ariaInvalid = String(fault !== null);
    fill(
      numbers,
      text.value
        .split("\n")
        .map((_, at) => html("div", { class: fault?.line === at + 1 && "faulty" }, at + 1)),
    );
    numbers.scrollTo(0, text.scrollTop);
    patch(
      problems,
      fault && report("no", fault),
      warnings.map((each) => report("warning", each)),
    );
  }

  watch([version, drawing, opened], show, life);
  return html(
    "section",
    { class: "file" },
    html(
      "div",
      { class: "heading" },
      html("h2", {}, "File", name),
      button({ click: downloadFile }, icon("download"), "Download"),
    ),
    editor,
    problems,
  );
}
