// Files that are dropped on the page, picked, or chosen from the library.

import { call, upload } from "./api.js";
import { button, dialog } from "./controls.js";
import { html } from "./dom.js";
import { openFile, UNWRITTEN, version } from "./editing.js";
import { addFiles, contentOf, refreshFiles } from "./library.js";
import { orderBook } from "./make/orders.js";
import { attempt, notify } from "./notices.js";

/** @param {LibraryEntry} entry */
export async function openEntry({ file, kind }) {
  if (kind === "book") {
    orderBook(file);
    location.hash = "make";
  } else if (kind === "puzzle") {
    if (!(await openFile(file))) throw new Error(`${file} is no longer in your library.`);
    location.hash = "draw";
  } else if (kind === "foreign") {
    await openFiles([await contentOf(file)]);
  } else {
    const next = version.value ? "Choose it under Make." : "Now open a puzzle or a book.";
    notify(`${file} is no puzzle, so it was kept for use in pages and kits. ${next}`);
  }
}

/** Resolves to the problem's number, or to null. @param {string} file @param {string[]} names @returns {Promise<number | null>} */
function chooseProblem(file, names) {
  return new Promise((resolve) => {
    const choices = names.map((name, index) => {
      const click = () => {
        resolve(index + 1);
        box.close();
      };
      return button({ click }, `Problem ${index + 1}${name && `: ${name}`}`);
    });
    const box = dialog(
      { title: "Choose a problem", closed: () => resolve(null) },
      html("p", { class: "muted" }, `${file} has ${names.length} problems.`),
      html("div", { class: "levels" }, choices),
    );
  });
}

/** @param {File} file @returns {Promise<LibraryEntry | null>} */
async function takeIn(file) {
  if (file.name.endsWith(UNWRITTEN)) {
    const now = JSON.parse(await file.text());
    const name = await call("create", { now, past: [], future: [] });
    return { file: name, kind: "puzzle", title: "", changed: 0 };
  }
  const { entry, problems } = await upload(file);
  const problem = entry ? null : await chooseProblem(file.name, problems);
  return problem ? (await upload(file, { problem })).entry : entry;
}

/** @param {File} file */
async function isBook(file) {
  return /\.ya?ml$/i.test(file.name) && /^sections\s*:/im.test(await file.text());
}

/** All go into the library, and a book or else the first puzzle is opened. @param {File[]} files */
export function openFiles(files) {
  notify("");
  return attempt(async () => {
    const book = files[(await Promise.all(files.map(isBook))).indexOf(true)];
    // A book names the files that come with it, so they must stay as they are.
    if (book) await addFiles(files.filter((file) => file !== book));
    const entries = [];
    for (const file of book ? [book] : files) entries.push(await takeIn(file));
    await refreshFiles();
    const first = entries.find((each) => each?.kind === "puzzle") ?? entries[0];
    if (first && first.kind !== "foreign") await openEntry(first);
  });
}

export function acceptDrops() {
  /** @param {boolean} on */
  const mark = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", (event) => mark(event.relatedTarget !== null));
  addEventListener("drop", (event) => {
    mark(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFiles([...event.dataTransfer.files]);
  });
}
