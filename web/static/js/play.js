// The Play screen: the game, judged by the server and kept in the library.

import { listed, stopCounting } from "./answers.js";
import { call } from "./api.js";
import { html } from "./dom.js";
import { game } from "./game/game.js";
import { NEW_GAME } from "./game/match.js";
import { memberPicker } from "./members.js";
import { awaited } from "./pending.js";
import { savedWithPuzzle } from "./saved.js";
import { Signal, watch } from "./signals.js";
import { ENGLISH } from "./table/words.js";
import { Task } from "./task.js";
import { withPuzzle } from "./waiting.js";

/** @typedef {import("./game/match.js").Game} Game */

/** By member; a single puzzle's is under "". @type {Signal<Record<string, Game>>} */
const games = savedWithPuzzle("games", {});

/** One member's game. @param {string} member @param {AbortSignal} life */
function storeOf(member, life) {
  const kept = () => (Object.hasOwn(games.value, member) ? games.value[member] : NEW_GAME);
  const store = new Signal(kept());
  const read = () => {
    store.value = kept();
  };
  watch([games], read, life);
  store.addEventListener("change", () => {
    if (store.value !== kept()) games.value = { ...games.value, [member]: store.value };
  });
  return store;
}

/** @param {Source} source @returns {import("./game/match.js").Judge} */
function judgeOf(source) {
  return {
    verdict: ({ given, laid }, reporter) =>
      call("judge", { source, listed: listed.value, given, laid }, reporter),
    challenge: (level, seed, reporter) => call("challenge", { source, level, seed }, reporter),
    knowledge: listed,
    stop: stopCounting,
  };
}

/** @param {Source} source @param {AbortSignal} life */
function play(source, life) {
  /** @type {Task<Kit>} */
  const task = new Task(life);
  task.start((reporter) => call("kit", { source }, reporter));
  const [judge, store] = [judgeOf(source), storeOf(source.member ?? "", life)];
  const wording = { doing: "Laying out the pieces…", failed: "This can't be played" };
  return awaited(
    task,
    wording,
    (kit, own) => game({ kit, judge, store, words: ENGLISH }, own),
    life,
  );
}

/** @param {AbortSignal} life */
export function playScreen(life) {
  return html("div", { class: "holder" }, memberPicker(life), withPuzzle(play, life));
}
