// The dialogs that choose a puzzle or a challenge.

import { button, dialog, field, icon } from "../controls.js";
import { fill, html } from "../dom.js";
import { drawFigure, drawSolid } from "../figures.js";
import { levelDots, levelNames } from "../game/game.js";
import { addressOf, puzzleOn, roundOf } from "./addresses.js";
import { found, isDone } from "./memory.js";
import { sceneOf } from "./rounds.js";

/** @typedef {import("./rounds.js").Round} Round */
/** @typedef {import("../table/words.js").Words} Words */
/** @typedef {import("../dom.js").Child} Child */

/** @param {string} title @param {Words} words @param {Child[]} children */
function picker(title, words, children) {
  const element = dialog({ title, kind: "chooser", close: words.tr("Close") }, ...children);
  element.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) element.close();
  });
  addEventListener("hashchange", () => element.close(), { once: true });
  element.querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" });
}

/** @param {Round} round @param {boolean} current @param {boolean} done @param {Words} words @param {Child[]} children */
function choice(round, current, done, words, ...children) {
  return html(
    "a",
    { class: done ? "choice done" : "choice", href: addressOf(round), "aria-current": current },
    children,
    done && [icon("yes"), html("span", { class: "unseen" }, words.tr("Solved"))],
  );
}

/** @param {PlayPage} page @param {PlayPuzzle} puzzle */
function picture(page, puzzle) {
  const { perspective } = page.boards[puzzle.board];
  const scene = { ...sceneOf(page, puzzle), lines: "", labels: [], marks: [] };
  return perspective ? drawSolid(perspective) : drawFigure({ scene, tiles: [], solid: null });
}

/** @param {PlayPuzzle[]} puzzles @param {Round} now @param {Words} words */
function dates(puzzles, now, words) {
  /** @param {Date} day */
  const open = (day) => {
    const puzzle = puzzleOn(puzzles, day);
    if (puzzle) location.hash = addressOf({ puzzle });
  };
  const today = new Date();
  const day = html("input", { type: "date", required: true });
  const [month = today.getMonth() + 1, date = today.getDate()] = now.puzzle.date;
  day.valueAsNumber = Date.UTC(today.getFullYear(), month - 1, date);
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    open(new Date(`${day.value}T12:00`));
    day.closest("dialog")?.close();
  };
  const href = addressOf({ puzzle: puzzleOn(puzzles, today) ?? puzzles[0] });
  return html(
    "form",
    { submit },
    field(words.tr("Date"), day),
    html(
      "div",
      { class: "row spread" },
      html("a", { class: "button", href }, words.tr("Today")),
      html("button", { class: "primary" }, words.tr("Play this date")),
    ),
  );
}

/** @param {PlayPage} page @param {PlayShelf} shelf @param {Round} now @param {Words} words */
function figures(page, shelf, now, words) {
  const grid = html("div", { class: "choices pictures" });
  /** @param {number[]} indices */
  const show = (indices) => {
    const own = indices.map((index) => {
      const puzzle = page.puzzles[index];
      const [current, done] = [puzzle === now.puzzle, found(puzzle).length > 0];
      const name = html("span", {}, puzzle.name || puzzle.title);
      return choice({ puzzle }, current, done, words, picture(page, puzzle), name);
    });
    fill(grid, own);
  };
  const groups = Object.entries({ [words.tr("All")]: shelf.puzzles, ...shelf.headings });
  const filters = groups.map(([name, indices], at) => {
    const click = () => {
      for (const each of filters) each.ariaPressed = String(each === filters[at]);
      show(indices);
    };
    return button({ click, "aria-pressed": at === 0 }, name);
  });
  show(shelf.puzzles);
  return [filters.length > 1 && html("div", { class: "row wrap filters" }, filters), grid];
}

/** @param {PlayPage} page @param {string} title @param {Round} now @param {Words} words */
export function pickPuzzle(page, title, now, words) {
  const sections = page.shelves.flatMap((shelf) => {
    const puzzles = shelf.puzzles.map((index) => page.puzzles[index]);
    return [
      page.shelves.length > 1 && html("h2", {}, shelf.title),
      puzzles[0].date.length ? dates(puzzles, now, words) : figures(page, shelf, now, words),
    ].flat();
  });
  picker(title, words, sections);
}

/** @param {PlayPage} page @param {Round} now @param {Words} words */
export function pickChallenge(page, now, words) {
  /** Runs of one puzzle and level, or of one puzzle's ladders. @type {{heading: string, level: number, own: PlayChallenge[]}[]} */
  const runs = [];
  const titles = new Set(page.challenges.map((each) => page.puzzles[each.puzzle].title));
  for (const each of page.challenges) {
    const level = each.kind === "ladder" ? 0 : each.level;
    const title = titles.size > 1 && page.puzzles[each.puzzle].title;
    const heading = [title, level && levelNames(words)[level]].filter(Boolean).join(" · ");
    const last = runs.at(-1);
    if (last?.heading !== heading || last.own[0].kind !== each.kind)
      runs.push({ heading, level, own: [] });
    runs.at(-1)?.own.push(each);
  }
  const sections = runs.flatMap(({ heading, level, own }) => {
    const pictured = own[0].kind !== "starts";
    const links = own.map((each) => {
      const round = roundOf(page, each);
      const shown = pictured && picture(page, round.puzzle);
      const name = html("span", {}, each.label);
      return choice(round, each === now.challenge, isDone(each), words, shown, name);
    });
    return [
      heading !== "" && html("h2", {}, heading, " ", level > 0 && levelDots(level)),
      html("div", { class: pictured ? "choices pictures" : "choices" }, links),
    ];
  });
  picker(words.tr("Challenges"), words, sections);
}
