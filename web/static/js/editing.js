// The open puzzle: its text and its drawing, kept in step and saved as they change, with undo.

import { call, reachable } from "./api.js";
import { download } from "./dom.js";
import { attempt, notify } from "./notices.js";
import { failure, flush, onOutsideChange, post, unsent, writer } from "./outbox.js";
import { puzzleState, saved } from "./saved.js";
import { pause, Signal, turns } from "./signals.js";

const MOST_STEPS = 200;
const MOST_SAVED_STEPS = 50;
const MOST_SAVED_CHARACTERS = 400_000;
const TYPING_PAUSE = 200;
const RUN_PAUSE = 1500;
const TAB_KEY = "tilefolio-open";
/** The ending of a download that holds a drawing which is not yet written as text. */
export const UNWRITTEN = ".drawing.json";

/** The open puzzle's file in the library. @type {Signal<string | null>} */
export const opened = new Signal(null);
/** @type {Signal<Version | null>} */
export const version = new Signal(null);
/** @type {Signal<{past: Version[], future: Version[]}>} */
export const steps = new Signal({ past: [], future: [] });
/** The server's view of the current version. Null while that is awaited. @type {Signal<(Reading & {warnings: Problem[]}) | null>} */
export const drawing = new Signal(null);
/** Counts the drafts that didn't come from drawing, and so may lie anywhere on the paper. */
export const arrivals = new Signal(0);

/** The puzzle that was opened last, for a new tab. @type {Signal<string | null>} */
const lastOpened = saved("open", null);
const [nextTurn, nextOpening] = [turns(), turns()];
/** @type {PuzzleDocument | null} */
let current = null;
let serial = 0;
/** Keystrokes in one field, without a long pause, are one step to undo. */
let run = { field: "", time: 0 };
/** @type {Promise<void> | undefined} */
let synchronising;

/** Whether the text has something that the drawing lacks, so that drawing would discard it. */
export const isTextAhead = () => version.value?.newer === "text";

/** Whether the drawing has something that the text lacks. */
export function isDrawingAhead() {
  return !isTextAhead() && Boolean(version.value?.newer.length);
}

/** The file that this tab had open before a reload, or else the one that was opened last. */
export const rememberedFile = () => sessionStorage.getItem(TAB_KEY) ?? lastOpened.value;

/** @param {string | null} file */
function markOpen(file) {
  sessionStorage.setItem(TAB_KEY, file ?? "");
  opened.value = lastOpened.value = file;
}

/** @param {string} file */
const stemOf = (file) => file.replace(/\.[^.]*$/, "");

/** @param {string} file @param {string} copy */
export function reportCopy(file, copy) {
  notify(`${file} was changed in another tab or program, so your version is now ${copy}.`);
}

function save() {
  const [own, now] = [current, version.value];
  if (!own || !now) return;
  const room = Math.ceil(MOST_SAVED_CHARACTERS / JSON.stringify(now).length / 2);
  const count = Math.min(MOST_SAVED_STEPS, room);
  const { past, future } = steps.value;
  const history = { now, past: past.slice(-count), future: future.slice(-count) };
  const change = { writer, serial: ++serial, history };
  const request = () => ({ ...change, file: own.file, revision: own.revision });
  post("puzzle", "save", request, ({ file, revision }, sent) => {
    Object.assign(own, { file, revision });
    if (file === sent.file) return;
    reportCopy(sent.file, file);
    if (own !== current || !version.value) return;
    markOpen(file);
    version.value = { ...version.value, name: stemOf(file) };
  });
}

/** Typed text says nothing of the boards that "every convex board" hides. @param {PuzzleDraft} read @param {PuzzleDraft | null} before */
function withHiddenBoards(read, before) {
  const keeps = read.convex && before?.convex && before.grid === read.grid;
  return keeps ? { ...read, boards: before.boards, open: before.open } : read;
}

/** Bring the older half of the current version up to date. @param {number} [delay] */
export function synchronise(delay = 0) {
  const signal = nextTurn();
  drawing.value = null;
  if (!version.value) return;
  const { name, text, draft, newer } = version.value;
  synchronising = attempt(async () => {
    if (delay) await pause(delay, signal);
    /** @type {Problem[]} */
    const warnings = [];
    const listeners = { signal, warning: (/** @type {Problem} */ each) => warnings.push(each) };
    const typed = newer === "text" || !draft;
    const result = typed
      ? await call("read", { name, text }, listeners)
      : await call("write", { name, text, draft, changed: newer }, listeners);
    const now = /** @type {Version} */ (version.value);
    if (!typed) {
      version.value = { ...now, text: result.text, newer: result.written ? [] : newer };
    } else if (result.draft) {
      version.value = { ...now, draft: withHiddenBoards(result.draft, draft), newer: [] };
      arrivals.value += 1;
    }
    drawing.value = { ...result, warnings };
  });
  return synchronising;
}

/** @param {PuzzleDocument | null} next */
function adopt(next) {
  const { now = null, past = [], future = [] } = next?.history ?? {};
  // The screens let go of the old puzzle first, so that none mixes it with the new one's state.
  nextTurn();
  drawing.value = null;
  current = next;
  run = { field: "", time: 0 };
  puzzleState.adopt(next);
  steps.value = { past, future };
  version.value = now;
  arrivals.value += 1;
  synchronise();
}

export function close() {
  adopt(null);
  markOpen(null);
}

/** Resolves to false if the library has no such file. @param {string} file */
export async function openFile(file) {
  const signal = nextOpening();
  for (;;) {
    if (!(await flush())) throw new Error(failure.value);
    const before = serial;
    const next = await call("load", { file }, { signal });
    if (before !== serial || unsent.value) continue;
    if (next) {
      adopt(next);
      markOpen(file);
    }
    return next !== null;
  }
}

/** Put a puzzle into the library, and open it. @param {string} name @param {string | PuzzleDraft} content */
export async function openNew(name, content) {
  /** @type {Version} */
  const now =
    typeof content === "string"
      ? { name, text: content, draft: null, newer: "text" }
      : { name, text: "", draft: content, newer: Object.keys(content) };
  await flush();
  await openFile(await call("create", { now, past: [], future: [] }));
}

/** Show what another tab or program has made of the open puzzle. */
async function follow() {
  const [own, before] = [current, JSON.stringify([serial, current])];
  if (!own || unsent.value) return;
  const next = await call("load", { file: own.file });
  if (unsent.value || before !== JSON.stringify([serial, current])) return;
  if (!next) {
    // It may be this tab that is renaming or deleting it.
    await pause(300, AbortSignal.timeout(60_000));
    if (own !== current || unsent.value) return;
    close();
    notify(`${own.file} was renamed or deleted elsewhere. Start lists your puzzles.`);
  } else if (next.revision !== own.revision) adopt(next);
  else puzzleState.adopt(Object.assign(own, { state: next.state }));
}

/** @param {Version} next @param {string} field The field that is being typed in, if any. */
function advance(next, field) {
  const continues = field && field === run.field && Date.now() - run.time < RUN_PAUSE;
  if (!continues && version.value)
    steps.value = { past: [...steps.value.past, version.value].slice(-MOST_STEPS), future: [] };
  run = { field, time: Date.now() };
  version.value = next;
  save();
  synchronise(field ? TYPING_PAUSE : 0);
}

/**
 * Change the drawing. Text that is still being read is waited for, and is never discarded.
 * @param {(draft: PuzzleDraft) => void} change Is given a copy of the draft to alter.
 * @param {string} [field] Names the field, if the change is a keystroke in one.
 */
export function edit(change, field = "") {
  const [own, now] = [current, version.value];
  if (!now?.draft) return;
  if (now.newer === "text") {
    const retry = () => own === current && !isTextAhead() && edit(change, field);
    if (!drawing.value) attempt(async () => synchronising?.then(retry));
    return;
  }
  const [before, draft] = [now.draft, structuredClone(now.draft)];
  change(draft);
  const keys = /** @type {(keyof PuzzleDraft)[]} */ (Object.keys(draft));
  const changed = keys.filter((key) => JSON.stringify(draft[key]) !== JSON.stringify(before[key]));
  if (changed.length)
    advance({ ...now, draft, newer: [...new Set([...now.newer, ...changed])] }, field);
}

/** @param {string} text @param {boolean} isKeystroke False for a paste, which is a step of its own. */
export function type(text, isKeystroke) {
  if (version.value) advance({ ...version.value, text, newer: "text" }, isKeystroke ? "file" : "");
}

/** @param {"past" | "future"} from */
function travel(from) {
  const [there, here] = [steps.value[from].at(-1), version.value];
  if (!there || !here) return;
  const left = steps.value[from].slice(0, -1);
  steps.value =
    from === "past"
      ? { past: left, future: [...steps.value.future, here] }
      : { past: [...steps.value.past, here], future: left };
  run = { field: "", time: 0 };
  version.value = { ...there, name: here.name };
  save();
  synchronise();
}

export const undo = () => travel("past");
export const redo = () => travel("future");

/** Download the puzzle as it is now. Only the server can write a drawing as text. */
export async function downloadFile() {
  if (isDrawingAhead() && reachable.value) await synchronise();
  const now = version.value;
  if (!now) return;
  if (!isDrawingAhead()) return download(new File([now.text], `${now.name}.yaml`));
  download(new File([JSON.stringify(now)], now.name + UNWRITTEN));
  notify(
    "Your latest drawing could not be written as a puzzle file, so the download holds it as " +
      "it is. Drop that file on Tilefolio to go on with it.",
  );
}

onOutsideChange(() => attempt(follow, () => {}));
