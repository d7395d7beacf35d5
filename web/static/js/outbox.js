// Changes on their way to the library. Each waits in the browser's storage until the server has
// it, so a reload or a stopped server loses none.

import { call, reachable } from "./api.js";
import { notify } from "./notices.js";
import { Signal } from "./signals.js";

/** Tells this tab's changes from those of others. */
export const writer = crypto.randomUUID();
/** The number of changes that the server has yet to confirm. */
export const unsent = new Signal(0);
/** Why the library could not be written, if that is so. */
export const failure = new Signal("");

const RETRY_PAUSE = 3000;
const { key: libraryKey } = await call("session", {});
const PREFIX = `tilefolio-2-${libraryKey}-`;
const otherTabs = new BroadcastChannel(PREFIX);
/** The latest change of each topic. @type {Map<string, () => Promise<void>>} */
const waiting = new Map();
/** @type {Promise<void> | null} */
let sending = null;

async function sendAll() {
  try {
    for (let [next] = waiting.values(); next; [next] = waiting.values()) await next();
    failure.value = "";
    otherTabs.postMessage("changed");
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    if (message !== failure.value) notify(message);
    failure.value = message;
    if (reachable.value) setTimeout(flush, RETRY_PAUSE);
  }
  sending = null;
}

/** Send whatever waits. Resolves to whether the library has it all. */
export async function flush() {
  if (waiting.size) sending ??= sendAll();
  await sending;
  return !waiting.size;
}

/**
 * @template {"save" | "remember"} Name
 * @param {string} topic A later change of the same topic takes this one's place.
 * @param {Name} name
 * @param {() => Calls[Name][0]} request Is asked again when the change's turn comes.
 * @param {(reply: Calls[Name][1], sent: Calls[Name][0]) => void} confirmed
 */
export function post(topic, name, request, confirmed) {
  const key = `${PREFIX}${writer}-${topic}`;
  try {
    localStorage.setItem(key, JSON.stringify([name, request()]));
  } catch {
    localStorage.removeItem(key); // the storage is full, so leaving the page now asks first
  }
  const send = async () => {
    const sent = request();
    const reply = await call(name, sent);
    if (waiting.get(topic) === send) {
      waiting.delete(topic);
      localStorage.removeItem(key);
    }
    confirmed(reply, sent);
    unsent.value = waiting.size;
  };
  waiting.set(topic, send);
  unsent.value = waiting.size;
  flush();
}

/**
 * Deliver what earlier pages left unsent. Returns the new names of files that became copies.
 * @returns {Promise<Map<string, string>>}
 */
export async function deliverLeftovers() {
  const copies = new Map();
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    const text = localStorage.getItem(key);
    if (!text) continue;
    const [name, request] = JSON.parse(text);
    try {
      const { file } = await call(name, request);
      if (file && file !== request.file) copies.set(request.file, file);
    } catch (error) {
      // A game whose puzzle is gone has nowhere to go. A puzzle waits for the next try.
      if (name === "save") notify(error instanceof Error ? error.message : String(error));
      if (name === "save" || !reachable.value) continue;
    }
    if (localStorage.getItem(key) === text) localStorage.removeItem(key);
  }
  return copies;
}

/** Call `react` when another tab or program may have changed the library. @param {() => unknown} react */
export function onOutsideChange(react) {
  const check = () => document.hidden || !reachable.value || react();
  otherTabs.addEventListener("message", check);
  addEventListener("focus", check);
  document.addEventListener("visibilitychange", check);
}

addEventListener("beforeunload", (event) => {
  const stored = (/** @type {string} */ topic) =>
    localStorage.getItem(`${PREFIX}${writer}-${topic}`);
  if (![...waiting.keys()].every(stored)) event.preventDefault();
});
