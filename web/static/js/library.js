// The files of the library: listing, adding, renaming and deleting them.

import { call, upload } from "./api.js";
import { close, opened, openFile } from "./editing.js";
import { attempt, notify } from "./notices.js";
import { flush, onOutsideChange } from "./outbox.js";
import { Signal, turns } from "./signals.js";

/** With the latest first. @type {Signal<LibraryEntry[]>} */
export const files = new Signal([]);
const nextTurn = turns();

export async function refreshFiles() {
  const signal = nextTurn();
  await attempt(async () => {
    await flush();
    const entries = await call("entries", {}, { signal });
    if (JSON.stringify(entries) !== JSON.stringify(files.value)) files.value = entries;
  });
}

/** Run a change once the library has all edits, and list the files again. @param {() => Promise<unknown>} change */
async function changing(change) {
  await attempt(async () => {
    await flush();
    await change();
  });
  await refreshFiles();
}

/** Keep files under their own names, whatever they are. @param {File[]} added */
export function addFiles(added) {
  return changing(async () => {
    for (const file of added) await upload(file, { asIs: true });
  });
}

/** @param {string} file */
export function duplicateFile(file) {
  return changing(async () => notify(`The copy is ${await call("duplicate", { file })}.`));
}

/** @param {string} file */
export function removeFile(file) {
  return changing(async () => {
    const wasOpen = opened.value === file;
    const discarded = await call("discard", { file });
    if (wasOpen) close();
    const run = () =>
      changing(async () => {
        const restored = await call("restore", discarded);
        if (wasOpen && !opened.value) await openFile(restored);
      });
    notify(`${file} was deleted.`, { label: "Undo", run });
  });
}

/** Throws if the name is taken. @param {LibraryEntry} entry @param {string} to @param {string} title */
export async function renameFile(entry, to, title) {
  await flush();
  const file = await call("rename", { file: entry.file, to, title });
  if (opened.value === entry.file) await openFile(file);
  const run = () => attempt(() => renameFile({ ...entry, file, title }, entry.file, entry.title));
  notify(`${title || file} was renamed.`, { label: "Undo", run });
  await refreshFiles();
}

/** @param {string} file */
export const addressOf = (file) => `library/${encodeURIComponent(file)}`;

/** @param {string} file */
export async function contentOf(file) {
  await flush();
  const response = await fetch(addressOf(file)).catch(() => null);
  if (!response?.ok) throw new Error(`${file} could not be fetched. Is Tilefolio still running?`);
  return new File([await response.blob()], file);
}

onOutsideChange(refreshFiles);
