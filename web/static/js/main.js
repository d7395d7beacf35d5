// The page's frame: the header, and the screen that the address names.

import { browseScreen } from "./browse.js";
import { designScreen } from "./design.js";
import { fill, html } from "./dom.js";
import { drawScreen } from "./draw/screen.js";
import { downloadFile, openFile, redo, rememberedFile, reportCopy, undo } from "./editing.js";
import { header } from "./header.js";
import { refreshFiles } from "./library.js";
import { makeScreen } from "./make/screen.js";
import { attempt, notices } from "./notices.js";
import { acceptDrops } from "./opening.js";
import { playScreen } from "./play.js";
import { copies, session } from "./saved.js";
import { Signal, turns } from "./signals.js";
import { startScreen } from "./start.js";

/** @type {Record<string, {title: string, build: (life: AbortSignal) => Element}>} */
const SCREENS = {
  start: { title: "Start", build: startScreen },
  draw: { title: "Draw", build: drawScreen },
  design: { title: "Design", build: designScreen },
  browse: { title: "Browse", build: browseScreen },
  play: { title: "Play", build: playScreen },
  make: { title: "Make", build: makeScreen },
};

const main = html("main");
const screen = new Signal("start");
const nextScreen = turns();

function show() {
  const asked = location.hash.slice(1);
  const name = Object.hasOwn(SCREENS, asked) ? asked : "start";
  document.body.dataset.screen = screen.value = name;
  fill(main, SCREENS[name].build(nextScreen()));
  main.scrollTop = 0;
}

/**
 * On Draw every field edits the puzzle, so the puzzle's undo takes the place of the field's own,
 * which knows nothing of what was drawn meanwhile.
 * @param {Event} event @param {(() => unknown) | undefined} action
 */
function onDraw(event, action) {
  if (!action || screen.value !== "draw" || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  action();
}

addEventListener("keydown", (event) => {
  /** @type {Record<string, () => unknown>} */
  const actions = { z: event.shiftKey ? redo : undo, y: redo, s: downloadFile };
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (isShortcut) onDraw(event, actions[event.key.toLowerCase()]);
});
addEventListener("beforeinput", (event) => {
  onDraw(event, { historyUndo: undo, historyRedo: redo }[event.inputType]);
});

/** Open the puzzle that the command line named, but on a reload the one that was open. */
async function openFirst() {
  const isNewTab = sessionStorage.getItem("tilefolio-server") !== location.pathname;
  sessionStorage.setItem("tilefolio-server", location.pathname);
  const named = isNewTab && session.first;
  if (named && !location.hash) history.replaceState(null, "", "#draw");
  for (const [file, copy] of copies) reportCopy(file, copy);
  const file = named || rememberedFile();
  if (file) await openFile(copies.get(file) ?? file);
}

const titles = Object.entries(SCREENS).map(([name, { title }]) => ({ name, title }));
document.body.append(header(titles, screen), main, notices);
acceptDrops();
await Promise.all([attempt(openFirst), refreshFiles()]);
addEventListener("hashchange", show);
show();
