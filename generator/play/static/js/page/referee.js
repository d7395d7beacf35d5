// Judges the positions of one round: by its stored solutions and, unless they are all, by search.

import { search } from "./search.js";
import { summed } from "./unpacking.js";

const MOST_PAUSES = 1500; // of the searches for one verdict: some seconds

/**
 * One turned or mirrored view of a solution. Its number is 0 if it has none. `buildable` is false
 * for a solid's assembly that can't be slid together, and null where that isn't known.
 * @typedef {{moves: number[], number: number, buildable: boolean | null}} Tiling
 */

/**
 * A verdict, with moves as numbers.
 * @typedef {Omit<GameVerdict, "hint" | "view"> & {hint: number | null}} Ruling
 */

export class Referee {
  /** @type {Tiling[]} */
  #tilings = [];
  #pauses = 0;
  #gaveUp = false;

  /**
   * @param {Pick<PlayBoard, "cells" | "spare" | "holes" | "fixed" | "solid"> & {covers: number[][], pieces: number[]}} board
   * @param {number[][]} solutions Those of all puzzles on the board.
   * @param {PlayPuzzle} puzzle
   * @param {number[][]} copies
   */
  constructor(board, solutions, puzzle, copies) {
    this.board = board;
    this.puzzle = puzzle;
    // A cell that stays uncovered counts as a piece of one cell.
    this.cover = {
      rows: [...board.covers, ...board.spare.map((cell) => [cell])],
      pieces: [...board.pieces, ...board.spare.map(() => copies.length)],
      cells: board.cells,
      copies: [...copies, board.holes],
    };
    const [locked, undecided] = [puzzle.locked, puzzle.undecided].map((x) => new Set(summed(x)));
    const views = puzzle.views.map((view) => ({
      images: summed(view.images),
      without: new Set(summed(view.without)),
    }));
    solutions.slice(puzzle.first, puzzle.first + puzzle.listed).forEach((own, index) => {
      const number = puzzle.complete ? index + 1 : 0;
      const buildable = undecided.has(index) ? null : !locked.has(index);
      const images = views
        .filter((view) => !view.without.has(index))
        .map((view) => own.map((move) => view.images[move]));
      for (const moves of [own, ...images])
        if (this.#hasPiecesFor(moves)) this.#tilings.push({ moves, number, buildable });
    });
  }

  /** @param {number[]} rows */
  #hasPiecesFor(rows) {
    const { pieces, copies } = this.cover;
    const used = copies.map(() => 0);
    for (const row of rows) used[pieces[row]]++;
    return copies.slice(0, -1).every(([fewest, most], n) => fewest <= used[n] && used[n] <= most);
  }

  /** The known tilings that have these moves. @param {number[]} moves */
  #matches(moves) {
    let left = this.#tilings;
    for (const move of moves) left = left.filter((each) => each.moves.includes(move));
    return left;
  }

  /** Whether the moves are a solution as they are. @param {number[]} moves */
  #isWhole(moves) {
    const { cells, covers, spare, holes } = this.board;
    const covered = new Set([...this.puzzle.open, ...moves.flatMap((move) => covers[move])]);
    const bare = [...Array(cells).keys()].filter((cell) => !covered.has(cell));
    const mayStay = bare.every((cell) => spare.includes(cell));
    const fits = holes[0] <= bare.length && bare.length <= holes[1];
    return cells > 0 && mayStay && fits && this.#hasPiecesFor(moves);
  }

  /** As `#matches`, but it searches for one more if none is known. @param {number[]} moves */
  *#extending(moves) {
    const known = this.#matches(moves);
    if (known.length || this.puzzle.complete) return known;
    const searching = search(this.cover, moves, this.puzzle.open);
    while (this.board.cells && this.#pauses < MOST_PAUSES) {
      const { done, value } = searching.next();
      if (done && !value) return [];
      if (done && value) {
        const found = value.filter((row) => row < this.board.covers.length);
        // Whether a solid's pieces can be slid together is known only of the stored solutions.
        this.#tilings.push({ moves: found, number: 0, buildable: this.board.solid ? null : true });
        return this.#tilings.slice(-1);
      }
      this.#pauses++;
      yield;
    }
    this.#gaveUp = true;
    return [];
  }

  /**
   * Which of the laid moves to take back: one if that will do, and the latest such.
   * @param {number[]} laid @param {(kept: number[]) => Generator<void, boolean>} isOpen
   */
  *#takeBack(laid, isOpen) {
    const indices = [...laid.keys()];
    for (const index of indices.toReversed())
      if (yield* isOpen(laid.toSpliced(index, 1))) return [index];
    if (!(yield* isOpen([]))) return [];
    const kept = [];
    for (const move of laid) if (yield* isOpen([...kept, move])) kept.push(move);
    const staying = new Set(kept);
    return indices.filter((index) => !staying.has(laid[index]));
  }

  /** @param {number[]} given @param {number[]} laid @returns {Generator<void, Ruling>} */
  *verdict(given, laid) {
    const start = [...this.board.fixed, ...given];
    const lying = [...start, ...laid];
    this.#pauses = 0;
    this.#gaveUp = false;
    const matches = yield* this.#extending(lying);
    const own = matches.find((each) => each.moves.length === lying.length);
    const good = matches.filter((each) => each.buildable);
    const isFull = !!own || (matches.length > 0 && this.#isWhole(lying));
    const whole = own ? !!own.buildable : isFull && good.length > 0;
    const locked = matches.length > 0 && !good.length;
    const exact = this.puzzle.complete && matches.every((each) => each.buildable !== null);
    const isDecided = exact || own?.buildable === false;
    /** @type {Ruling} */
    const ruling = {
      whole,
      ways: good.length,
      exact,
      number: own?.number || null,
      hint: null,
      takeBack: [],
      unknown: this.#gaveUp || (locked && !isDecided),
      locked,
    };
    if (whole) return ruling;
    if (good.length) return { ...ruling, hint: commonest(good, lying, this.cover.rows.length) };
    const self = this;
    ruling.takeBack = yield* this.#takeBack(laid, function* (kept) {
      const moves = [...start, ...kept];
      const found = self.board.solid ? self.#matches(moves) : yield* self.#extending(moves);
      return found.some((each) => each.buildable);
    });
    return ruling;
  }
}

/**
 * The next move that keeps the most tilings open.
 * @param {Tiling[]} tilings @param {number[]} lying @param {number} count Of all moves.
 */
function commonest(tilings, lying, count) {
  const uses = new Int32Array(count);
  for (let n = 0; n < tilings.length; n++) {
    // Plain loops, since this runs once, before the engine has optimised anything.
    const { moves } = tilings[n];
    for (let at = 0; at < moves.length; at++) uses[moves[at]]++;
  }
  for (const move of lying) uses[move] = 0;
  return uses.indexOf(uses.reduce((a, b) => Math.max(a, b)));
}
