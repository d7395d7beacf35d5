// Release 1.0 kept its work in the browser. This moves that work into the library, once.

import { call } from "./api.js";
import { notify } from "./notices.js";

const PREFIX = "tilefolio-1-";
const FOR_ALL = ["product", "unfolded", "letters", "figure-size"];
const FOR_THE_PUZZLE = ["choices", "sections", "member-only"];

/** Its drafts lacked some open cells, so the text is read again unless a drawing is ahead of it. @param {Version} version @returns {Version} */
function upgraded(version) {
  const isOnlyText = !version.newer.length && !/^board: ""|^pieces: \[\]/m.test(version.text);
  const draft = version.draft && { ...version.draft, convex: !version.draft.boards.length };
  return { ...version, draft, newer: isOnlyText ? "text" : version.newer };
}

/**
 * Opening a puzzle was a step to undo, so the steps may hold several puzzles. The open one is last.
 * @param {Version} now @param {Version[]} past @param {Version[]} future
 * @returns {EditHistory[]}
 */
function puzzlesIn(now, past, future) {
  /** @type {Version[][]} */
  const runs = [];
  for (const version of [...past, now, ...future.toReversed()]) {
    const run = runs.at(-1);
    if (run && version.name === run[0].name && version.text) run.push(version);
    else runs.push([version]);
  }
  runs.sort((a, b) => Number(a.includes(now)) - Number(b.includes(now)));
  return runs.map((run) => {
    const at = run.includes(now) ? run.indexOf(now) : run.length - 1;
    const all = run.map(upgraded);
    return { now: all[at], past: all.slice(0, at), future: all.slice(at + 1).reverse() };
  });
}

/** @param {string | null} file @param {string} name @param {unknown} value */
async function remember(file, name, value) {
  if (value != null) await call("remember", { file, name, base: null, value, writer: PREFIX });
}

/** @param {Record<string, any>} work */
async function takeIn(work) {
  const { version, steps, game, member, files = {} } = work;
  // The added files ended with their server, so the options that name them would only fail.
  for (const options of Object.values(work.choices ?? {}))
    for (const [name, value] of Object.entries(options))
      if (Object.hasOwn(files, value)) delete options[name];
  for (const name of FOR_ALL) await remember(null, name, work[name]);
  if (!version) return;
  const { of, ...position } = game ?? {};
  const played = of && JSON.parse(of);
  let file = "";
  for (const history of puzzlesIn(version, steps?.past ?? [], steps?.future ?? [])) {
    file = await call("create", history);
    const { name, text } = history.now;
    if (played?.text === text) await remember(file, "games", { [played.member]: position });
    if (member?.puzzle === name) await remember(file, "member", { name: member.name, today: null });
  }
  for (const name of FOR_THE_PUZZLE) await remember(file, name, work[name]);
  await remember(null, "open", file);
  notify("The work that this browser held is now in your library, under Start.");
}

export async function takeInReleasedWork() {
  let taken = "";
  // Each tab had its own copy, and the browser the one that was saved last.
  for (const storage of [localStorage, sessionStorage]) {
    const keys = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
    const work = Object.fromEntries(
      keys.map((key) => [key.slice(PREFIX.length), JSON.parse(storage[key])]),
    );
    const puzzle = JSON.stringify(work.version ?? null);
    if (keys.length && puzzle !== taken) await takeIn(work);
    taken = puzzle;
    for (const key of keys) storage.removeItem(key);
  }
}
