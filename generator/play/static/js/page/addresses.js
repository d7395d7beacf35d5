// What the part of an address after # means. catalog/addresses.py writes those of challenges.

import { startOf } from "./rounds.js";

/** @typedef {import("./rounds.js").Round} Round */

const PUZZLE = "puzzle=";
const CHALLENGE = /^(\d+[a-z]?)(?:-(([0-9a-z]+)(?:-([0-9a-z]+)-([0-9a-f]+))?))?$/;

/** @param {Round} round */
export function addressOf({ puzzle, challenge }) {
  return challenge ? `#${challenge.label}-${challenge.code}` : `#${PUZZLE}${puzzle.code}`;
}

/** A calendar's puzzle for a day, by the local clock. @param {PlayPuzzle[]} puzzles @param {Date} day */
export function puzzleOn(puzzles, day) {
  const weekday = (day.getDay() + 6) % 7;
  return puzzles.find(
    ({ date }) =>
      date[0] === day.getMonth() + 1 &&
      date[1] === day.getDate() &&
      (date[2] ?? weekday) === weekday,
  );
}

/** @param {PlayPage} page @param {PlayChallenge} challenge @returns {Round} */
export function roundOf(page, challenge) {
  return { puzzle: page.puzzles[challenge.puzzle], challenge };
}

/** The round that opens without an address. @param {PlayPage} page @returns {Round} */
export function firstRound(page) {
  const [shelf] = page.shelves;
  if (!shelf) return roundOf(page, page.challenges[0]);
  const puzzles = shelf.puzzles.map((index) => page.puzzles[index]);
  return { puzzle: puzzleOn(puzzles, new Date()) ?? puzzles[0] };
}

/**
 * A challenge is known by its code, whatever number it has on this page. So an address never opens
 * another challenge than the printed one.
 * @param {PlayPage} page @param {string} hash @returns {Round | null}
 */
export function roundAt(page, hash) {
  const text = hash.slice(1).toLowerCase();
  /** @param {string} code */
  const coded = (code) => page.puzzles.find((each) => each.code === code);
  if (text.startsWith(PUZZLE)) {
    const puzzle = coded(text.slice(PUZZLE.length));
    return puzzle ? { puzzle } : null;
  }
  const [, label, code, board, number, mask] = CHALLENGE.exec(text) ?? [];
  if (!label) return null;
  const alike = page.challenges.filter((each) =>
    code ? each.code === code : [label, `${label}a`].includes(each.label),
  );
  const own = alike.find((each) => !code || each.label === label);
  if (own) return roundOf(page, own);
  if (alike.length) return roundOf(page, { ...alike[0], label });
  const puzzle = coded(board);
  if (!puzzle) return null;
  const whole = { given: [], copies: puzzle.copies };
  const start = number
    ? startOf(page, puzzle, Number.parseInt(number, 36), BigInt(`0x${mask}`))
    : whole;
  const about = { label, code, level: 0, kind: "", name: "", puzzle: page.puzzles.indexOf(puzzle) };
  return start && { puzzle, challenge: { ...about, ...start } };
}
