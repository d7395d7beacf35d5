// The play page: a heading, the game of the round that the address names, and ways to another.

import { button, icon, remark } from "../controls.js";
import { fill, html } from "../dom.js";
import { game, levelNames } from "../game/game.js";
import { NEW_GAME } from "../game/match.js";
import { Signal, turns } from "../signals.js";
import { Words } from "../table/words.js";
import { addressOf, firstRound, roundAt, roundOf } from "./addresses.js";
import { found, isDone, keep, noteSolved, recall } from "./memory.js";
import { pickChallenge, pickPuzzle } from "./pickers.js";
import { Rounds } from "./rounds.js";
import { pageIn, summed } from "./unpacking.js";

/** @typedef {import("./rounds.js").Round} Round */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {PlayPage} page @param {Words} words */
function puzzlesTitle({ shelves, puzzles }, words) {
  if (shelves.length > 1) return words.tr("Puzzles");
  const [first, second] = shelves[0].puzzles;
  if (second === undefined) return words.tr("Empty board");
  return puzzles[first].date.length ? words.tr("Date") : words.tr("Figures");
}

/** The ways to another round, and what has been done. @param {PlayPage} page @param {Round} round @param {Words} words @param {boolean} solved */
function navigation(page, round, words, solved) {
  const { shelves, challenges } = page;
  const { puzzle, challenge } = round;
  const ways = [];
  if (shelves.length > 1 || shelves[0]?.puzzles.length > 1) {
    const title = puzzlesTitle(page, words);
    const click = () => pickPuzzle(page, title, round, words);
    ways.push(button({ click }, icon(puzzle.date.length ? "calendar" : "gallery"), title));
  } else if (shelves.length && challenge) {
    const href = addressOf(firstRound(page));
    ways.push(html("a", { class: "button", href }, puzzlesTitle(page, words)));
  }
  if (challenges.length) {
    const tally = `${challenges.filter(isDone).length}/${challenges.length}`;
    const click = () => pickChallenge(page, round, words);
    ways.push(button({ click }, words.tr("Challenges"), html("small", { class: "muted" }, tally)));
  }
  const next = challenge && challenges[challenges.indexOf(challenge) + 1];
  if (next) {
    const link = { class: solved ? "button primary" : "button", id: "next" };
    const href = addressOf(roundOf(page, next));
    ways.push(html("a", { ...link, href }, words.tr("Next"), icon("right")));
  }
  // An assembly that can't be built is no solution for a player to find.
  const unbuilt = [puzzle.locked, puzzle.undecided].flatMap(summed).map((index) => index + 1);
  const count = found(puzzle).filter((each) => !unbuilt.includes(Number(each))).length;
  const total = puzzle.listed - unbuilt.length;
  const progress = puzzle.complete
    ? words.tr("{count} of {total} found", { count, total })
    : words.tr("{count} found", { count });
  const counts = !challenge && (total > 0 || count > 0);
  return [...ways, counts && html("p", { class: "muted", id: "progress" }, progress)];
}

/** @param {PlayPage} page @param {Round} round @param {Words} words */
function subtitle(page, { puzzle, challenge }, words) {
  const own = puzzle.title !== page.title && puzzle.title;
  if (!challenge) return [own, puzzle.name];
  const level = challenge.level > 0 && levelNames(words)[challenge.level];
  return [words.tr("Challenge {number}", { number: challenge.label }), level, challenge.name, own];
}

/** @param {Rounds} rounds @param {Round} round @param {Words} words @param {AbortSignal} life */
function play(rounds, round, words, life) {
  const { page } = rounds;
  const { kit, judge, given } = rounds.begin(round);
  // Moves are saved by their numbers, which hold only for one listing of the board.
  const key = `game ${page.boards[round.puzzle.board].digest} ${(round.challenge ?? round.puzzle).code}`;
  const store = new Signal({ ...NEW_GAME, given, laid: recall(key, NEW_GAME.laid) });
  store.addEventListener("change", () => keep(key, store.value.laid));
  const aside = html("nav", { class: "ways" }, navigation(page, round, words, false));
  /** @type {typeof judge.verdict} */
  const verdict = async (position, reporter) => {
    const ruling = await judge.verdict(position, reporter);
    if (ruling.whole) {
      const shapes = [...position.given, ...position.laid].map((each) => each.shape);
      noteSolved(round, ruling.number ?? shapes.sort().join());
      fill(aside, navigation(page, round, words, true));
    }
    return ruling;
  };
  fill(part("subtitle"), subtitle(page, round, words).filter(Boolean).join(" · "));
  return game({ kit, judge: { ...judge, verdict }, store, words, aside, discreet: true }, life);
}

pageIn(part("data").textContent).then((page) => {
  const words = new Words(page.locale, page.translations);
  const rounds = new Rounds(page, part("worker").textContent);
  const nextLife = turns();
  const open = () => {
    const named = roundAt(page, location.hash);
    const isLost = !named && location.hash.length > 1;
    const lost = words.tr("This page doesn't have the challenge that the address names.");
    fill(
      part("main"),
      isLost && html("div", { class: "lost", role: "alert" }, remark("warning", lost)),
      play(rounds, named ?? firstRound(page), words, nextLife()),
    );
  };
  addEventListener("hashchange", open);
  open();
  const [shelf] = page.shelves;
  const isGallery = shelf?.puzzles.length > 1 && !page.puzzles[shelf.puzzles[0]].date.length;
  if (isGallery && page.shelves.length === 1 && !location.hash)
    pickPuzzle(page, puzzlesTitle(page, words), firstRound(page), words);
});
