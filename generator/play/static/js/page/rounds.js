// A round is what an address opens: a puzzle, or a challenge on it. This gives its kit and its judge.

import { solutionsIn, summed, summedRows } from "./unpacking.js";

/**
 * @typedef {object} Round
 * @property {PlayPuzzle} puzzle
 * @property {PlayChallenge} [challenge]
 */

/** On this page a move's number is its name. @param {LaidPiece} laid */
const numberOf = ({ shape }) => Number(shape[0]);

/** @param {PlayPage} page @param {PlayPuzzle} puzzle @returns {Scene} */
export function sceneOf(page, puzzle) {
  const { scene, cellPaths } = page.boards[puzzle.board];
  return { ...scene, open: scene.open + puzzle.open.map((cell) => cellPaths[cell]).join("") };
}

/** A board's moves. @param {PlayPage} page @param {number} index @returns {KitMove[]} */
function movesOf(page, index) {
  const board = page.boards[index];
  const covers = (board.cells ? summedRows(page.covers[index]) : page.covers[index]).map(summed);
  return summedRows(board.moves).map(([glyph, x, y], number) => ({
    piece: page.drawings[board.glyphs[glyph][0]].piece,
    shape: [String(number)],
    glyph,
    at: [board.xs[x], board.ys[y]],
    covers: covers[number],
    way: 0,
  }));
}

/**
 * A start that this page doesn't list, from the solution and the given pieces that its address names.
 * @param {PlayPage} page @param {PlayPuzzle} puzzle @param {number} number @param {bigint} given
 */
export function startOf(page, puzzle, number, given) {
  if (!(puzzle.complete && number >= 1 && number <= puzzle.listed)) return null;
  const board = page.boards[puzzle.board];
  const [moves, solution] = [
    movesOf(page, puzzle.board),
    solutionsIn(board.solutions)[puzzle.first + number - 1],
  ];
  const used = board.pieces.map((_, n) => solution.filter((at) => moves[at].piece === n).length);
  return {
    given: solution.filter((at, n) => (given >> BigInt(n)) & 1n && !board.fixed.includes(at)),
    copies: used.map((count) => [count, count]),
  };
}

export class Rounds {
  #question = 0;

  /** @param {PlayPage} page @param {string} script The worker's. */
  constructor(page, script) {
    this.page = page;
    this.worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  }

  /** @param {Round} round */
  begin({ puzzle, challenge }) {
    const { page } = this;
    const board = page.boards[puzzle.board];
    const every = movesOf(page, puzzle.board);
    const copies = challenge?.copies ?? puzzle.copies;
    const scene = sceneOf(page, puzzle);
    const moves = every.filter((move) => !puzzle.open.some((cell) => move.covers.includes(cell)));
    /** @type {Kit} */
    const kit = {
      scene: challenge?.kind === "silhouettes" && !scene.layered ? { ...scene, lines: "" } : scene,
      pieces: board.pieces.map((piece, index) => ({ ...piece, copies: copies[index][1] })),
      glyphs: board.glyphs.map(([drawing, turn, flip]) => ({
        ...page.drawings[drawing],
        badges: [],
        turn,
        flip: flip < 0 ? null : flip,
      })),
      moves,
      fixed: board.fixed.map((number) => moves.indexOf(every[number])),
      badges: {},
      loose: board.loose,
      border: board.border,
      complete: puzzle.complete || board.cells > 0,
    };
    const { cells, spare, holes, fixed, solid, solutions } = board;
    // The worker searches only among cells, so it is spared the long lists of polygons' items.
    const covers = every.map((move) => (cells ? move.covers : []));
    const table = { covers, pieces: every.map((move) => move.piece) };
    const rules = { cells, spare, holes, fixed, solid, solutions, ...table };
    this.worker.postMessage({ question: ++this.#question, board: rules, puzzle, copies });
    /** @param {number} number @returns {LaidPiece} */
    const laid = (number) => ({ piece: every[number].piece, shape: every[number].shape, way: 0 });
    /** @type {import("../game/match.js").Judge} */
    const judge = {
      verdict: async (game, { signal }) => {
        const { hint, ...rest } = await this.#ask(game, signal);
        return { ...rest, view: "", hint: hint === null ? null : laid(hint) };
      },
      stop: () => this.#ask({ given: [], laid: [] }, AbortSignal.abort()),
    };
    return { kit, judge, given: (challenge?.given ?? []).map(laid) };
  }

  /**
   * @param {{given: LaidPiece[], laid: LaidPiece[]}} game @param {AbortSignal} signal
   * @returns {Promise<import("./referee.js").Ruling>}
   */
  #ask({ given, laid }, signal) {
    const question = ++this.#question;
    this.worker.postMessage({ question, given: given.map(numberOf), laid: laid.map(numberOf) });
    return new Promise((resolve, reject) => {
      /** @param {MessageEvent} event */
      const hear = ({ data }) => data.question === question && resolve(data.ruling);
      this.worker.addEventListener("message", hear, { signal });
      this.worker.addEventListener("error", reject, { signal });
    });
  }
}
