// The Play screen: the game, judged by the server and kept in the library.

import { listed, stopCounting } from "./answers.js";
import { call } from "./api.js";
import { capitalised, select } from "./controls.js";
import { fill, html } from "./dom.js";
import { game } from "./game/game.js";
import { NEW_GAME } from "./game/match.js";
import { memberPicker } from "./members.js";
import { awaited } from "./pending.js";
import { savedWithPuzzle } from "./saved.js";
import { Signal, turns, watch } from "./signals.js";
import { playedSolid } from "./solid/playing.js";
import { ENGLISH } from "./table/words.js";
import { Task } from "./task.js";
import { withPuzzle } from "./waiting.js";

/** @typedef {import("./game/match.js").Game} Game */
/** @typedef {import("./game/match.js").Judge} Judge */

const LAYING_OUT = { doing: "Laying out the pieces…", failed: "This can't be played" };
/** The name and the rules of each kind of challenge. @type {Record<string, [string, string]>} */
const KINDS = {
  starts: ["Starts", ""],
  silhouettes: ["Silhouettes", "Fill an outline with its own pieces. Press again for another."],
  blockers: ["Blockers", "Lay every piece round the blocked cells. Press again for another."],
  ladder: ["Ladder", "Each level adds a piece and a column. Starter begins another ladder."],
};

/** By member, and a single puzzle's under "". Kinds other than starts go before a line break. @type {Signal<Record<string, Game>>} */
const games = savedWithPuzzle("games", {});
/** The puzzles that take the open one's place, under the keys of their games. @type {Signal<Record<string, Deal | null>>} */
const deals = savedWithPuzzle("deals", {});
/** @type {Signal<string>} */
const chosenKind = savedWithPuzzle("kind", "");

/** One game. @param {string} key @param {AbortSignal} life */
function storeOf(key, life) {
  const kept = () => (Object.hasOwn(games.value, key) ? games.value[key] : NEW_GAME);
  const store = new Signal(kept());
  const read = () => {
    store.value = kept();
  };
  watch([games], read, life);
  store.addEventListener("change", () => {
    if (store.value !== kept()) games.value = { ...games.value, [key]: store.value };
  });
  return store;
}

/** @param {string} key */
const dealOf = (key) => (Object.hasOwn(deals.value, key) ? deals.value[key] : null);

/** @param {Source} source @returns {Judge} */
function judgeOf(source) {
  return {
    verdict: ({ given, laid }, reporter) =>
      call("judge", { source, listed: listed.value, given, laid }, reporter),
    challenge: (level, seed, reporter) => call("challenge", { source, level, seed }, reporter),
    knowledge: listed,
    stop: stopCounting,
  };
}

/**
 * The judge of a kind whose challenges are puzzles of their own. Once the game begins such a
 * challenge, its puzzle is dealt, and the screen is built again round it.
 * @param {Source} source The open puzzle.
 * @param {Source} played
 * @param {string} kind
 * @param {string} key
 * @param {Signal<Game>} store
 * @returns {Judge}
 */
function dealer(source, played, kind, key, store) {
  /** @type {{seed: number, deal: Deal} | null} */
  let ready = null;
  store.addEventListener("change", () => {
    const { level, seed } = store.value;
    const deal = level ? (ready?.seed === seed ? ready.deal : dealOf(key)) : null;
    if (deal !== dealOf(key)) deals.value = { ...deals.value, [key]: deal };
  });
  return {
    verdict: ({ given, laid }, reporter) =>
      call("judge", { source: played, listed: false, given, laid }, reporter),
    challenge: async (level, seed, reporter) => {
      const climbing = kind === "ladder" && level > 1 ? dealOf(key)?.seed : undefined;
      const deal = await call("deal", { source, kind, level, seed: climbing ?? seed }, reporter);
      ready = { seed, deal };
      return [];
    },
  };
}

/** @param {Source} source @param {string[]} kinds @param {string} kind @param {string} key @param {AbortSignal} life */
function playKind(source, kinds, kind, key, life) {
  const [deal, store] = [dealOf(key), storeOf(key, life)];
  const played = deal ? { name: source.name, text: deal.text, member: "" } : source;
  const judge = kind === "starts" ? judgeOf(source) : dealer(source, played, kind, key, store);
  /** @type {Task<Kit>} */
  const task = new Task(life);
  task.start((reporter) => call("kit", { source: played }, reporter));
  /** @type {[string, string][]} */
  const choices = kinds.map((each) => [each, KINDS[each][0]]);
  const menu = select({ id: "kind", "aria-label": "Kind of challenge" }, choices, kind, (next) => {
    chosenKind.value = next;
  });
  const about = [deal?.name && `${capitalised(deal.name)}.`, KINDS[kind][1]].join(" ").trim();
  /** @param {import("./table/position.js").Position} position @param {AbortSignal} own */
  const view = (position, own) => playedSolid(played, position, own);
  const deck = { menu: kinds.length > 1 ? menu : undefined, about };
  return awaited(
    task,
    LAYING_OUT,
    (kit, own) => game({ kit, judge, store, view, words: ENGLISH, deck }, own),
    life,
  );
}

/** @param {Source} source @param {string[]} kinds The usual one first. @param {AbortSignal} life */
function playAnyKind(source, kinds, life) {
  const [element, member] = [html("div", { class: "holder" }), source.member ?? ""];
  const usual = Object.hasOwn(games.value, member) ? "starts" : kinds[0];
  const nextLife = turns(life);
  let shown = "";
  const show = () => {
    const kind = kinds.includes(chosenKind.value) ? chosenKind.value : usual;
    const key = kind === "starts" ? member : `${kind}\n${member}`;
    const wanted = JSON.stringify([key, dealOf(key)]);
    if (wanted === shown) return;
    shown = wanted;
    fill(element, playKind(source, kinds, kind, key, nextLife()));
  };
  watch([chosenKind, deals], show, life);
  return element;
}

/** @param {Source} source @param {AbortSignal} life */
function play(source, life) {
  /** @type {Task<string[]>} */
  const task = new Task(life);
  task.start((reporter) => call("kinds", { source }, reporter));
  return awaited(task, LAYING_OUT, (kinds, own) => playAnyKind(source, kinds, own), life);
}

/** @param {AbortSignal} life */
export function playScreen(life) {
  return html("div", { class: "holder" }, memberPicker(life), withPuzzle(play, life));
}
