// The user's own puzzles, books and other files, as the Start screen lists them.

import { call } from "./api.js";
import { button, capitalised, dialog, field, iconButton, input, remark } from "./controls.js";
import { download, fill, html, patch } from "./dom.js";
import { opened } from "./editing.js";
import { drawPicture } from "./figures.js";
import {
  contentOf,
  duplicateFile,
  files,
  refreshFiles,
  removeFile,
  renameFile,
} from "./library.js";
import { attempt } from "./notices.js";
import { openEntry } from "./opening.js";
import { session } from "./saved.js";
import { Signal, turns, watch } from "./signals.js";

/** So many are shown at first, to leave the rest of the screen in reach. */
const FIRST_FEW = 10;
/** The pictures so far, by file and time. @type {Map<string, DrawnFigure | null>} */
const pictures = new Map();
/** The keys of the finished pictures. One that was cut off may show only the empty board. */
const painted = new Set();
const keyOf = (/** @type {LibraryEntry} */ entry) => `${entry.file} ${entry.changed}`;
const stemOf = (/** @type {string} */ file) => file.replace(/\.[^.]*$/, "");
const hasTitle = (/** @type {LibraryEntry} */ entry) =>
  entry.kind === "puzzle" || entry.kind === "book";

/** @param {LibraryEntry} entry */
function askName(entry) {
  let follows = true;
  const name = input({ value: stemOf(entry.file), required: true }, () => {
    follows = false;
  });
  const title = input({ value: entry.title }, (text) => {
    const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu);
    if (follows && words) name.value = words.join("-");
  });
  const fault = html("div", { role: "status" });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const rename = async () => {
      await renameFile(entry, name.value.trim(), title.value.trim());
      box.close();
    };
    attempt(rename, (message) => fill(fault, remark("no", capitalised(message))));
  };
  const fields = [hasTitle(entry) && field("Title", title), field("File name", name)];
  const confirm = button({ type: "submit", class: "primary" }, "Rename");
  const box = dialog({ title: "Rename" }, html("form", { submit }, fields, fault, confirm));
  (hasTitle(entry) ? title : name).focus();
  (hasTitle(entry) ? title : name).select();
}

/** @param {LibraryEntry} entry */
function actions(entry) {
  const { file } = entry;
  /** @param {import("./controls.js").IconName} icon @param {string} verb @param {() => unknown} click */
  const action = (icon, verb, click) => iconButton(icon, `${verb} ${file}`, { title: verb, click });
  return html(
    "div",
    { class: "actions" },
    action("rename", "Rename", () => askName(entry)),
    hasTitle(entry) && action("copy", "Duplicate", () => duplicateFile(file)),
    action("download", "Download", () => attempt(async () => download(await contentOf(file)))),
    action("trash", "Delete", () => removeFile(file)),
  );
}

/** @param {LibraryEntry} entry */
function picture(entry) {
  if (entry.kind === "book") return html("span", { class: "cover" }, entry.title);
  const figure = pictures.get(keyOf(entry));
  return figure
    ? drawPicture(figure)
    : figure === null && html("span", { class: "muted" }, "Unfinished");
}

/** @param {LibraryEntry} entry */
function card(entry) {
  const when = new Date(1000 * entry.changed).toLocaleDateString("en", {
    month: "short",
    day: "numeric",
  });
  return html(
    "article",
    { id: `file-${entry.file}` },
    button(
      { class: "card", click: () => attempt(() => openEntry(entry)) },
      html("span", { class: "picture" }, picture(entry)),
      html("strong", {}, entry.title || stemOf(entry.file)),
      html("span", { class: "muted" }, `${entry.file} · ${when}`),
    ),
    actions(entry),
  );
}

/** @param {LibraryEntry} entry */
function row(entry) {
  const click = () => attempt(() => openEntry(entry));
  return html(
    "li",
    {},
    html("span", { class: "file-name" }, entry.file),
    entry.kind === "foreign" && button({ click }, "Open"),
    actions(entry),
  );
}

/** @param {AbortSignal} life */
export function myLibrary(life) {
  const element = html("section", { class: "library" });
  const [unfolded, nextTurn] = [new Signal(false), turns(life)];
  // Cards keep their places while the screen is shown, so none moves from under the pointer.
  const places = [opened.value, ...files.value.map((each) => each.file)];
  const place = (/** @type {LibraryEntry} */ entry) => places.indexOf(entry.file);
  const shown = () =>
    files.value
      .filter(hasTitle)
      .sort((a, b) => place(a) - place(b))
      .slice(0, unfolded.value ? undefined : FIRST_FEW);
  const unfold = () => {
    unfolded.value = true;
  };
  const show = () => {
    const others = files.value.filter((each) => !hasTitle(each));
    const total = files.value.length - others.length;
    element.hidden = !files.value.length;
    patch(
      element,
      html("h2", {}, "My puzzles", html("span", { class: "file-name" }, session.folder)),
      html("div", { class: "gallery mine" }, shown().map(card)),
      total > shown().length && button({ click: unfold }, `Show all ${total}`),
      others.length > 0 && html("ul", { "aria-label": "Other files" }, others.map(row)),
    );
  };
  // One at a time, since a browser opens only a few connections.
  const paint = async () => {
    const signal = nextTurn();
    for (const entry of shown()) {
      if (entry.kind !== "puzzle" || painted.has(keyOf(entry))) continue;
      const early = (/** @type {DrawnFigure | null} */ figure) => {
        pictures.set(keyOf(entry), figure);
        show();
      };
      const listeners = { signal: AbortSignal.any([signal, AbortSignal.timeout(8000)]), early };
      await call("thumbnail", { file: entry.file }, listeners).then(early, () => {});
      if (signal.aborted) return;
      painted.add(keyOf(entry));
    }
  };
  watch([files, unfolded], show, life);
  watch([files, unfolded], paint, life);
  refreshFiles();
  return element;
}
