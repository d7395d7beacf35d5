// A game in progress: its position, its history, and what the judge says of it.

import { Signal, turns, watch } from "../signals.js";
import { positionOn } from "../table/free.js";
import { Hand } from "../table/hand.js";
import { Task } from "../task.js";

/**
 * All that is saved of a game.
 * @typedef {object} Game
 * @property {number} level 0 for the empty board.
 * @property {number} seed Of the last challenge.
 * @property {LaidPiece[]} given
 * @property {LaidPiece[]} laid
 */

/**
 * Whatever can search: the server, or a worker.
 * @typedef {object} Judge
 * @property {(game: Game, reporter: import("../task.js").Reporter) => Promise<GameVerdict>} verdict
 * @property {(level: number, seed: number, reporter: import("../task.js").Reporter) => Promise<LaidPiece[]>} [challenge]
 * @property {EventTarget} [knowledge] Sends "change" when a verdict could now say more.
 * @property {() => void} [stop] Ends any searches of its own.
 */

/** @type {Game} */
export const NEW_GAME = { level: 0, seed: 0, given: [], laid: [] };

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Match {
  #judge;
  #store;
  #nextWish;
  #arranging = false;
  /** The piece that the last change took off the board, if it did no more. */
  #lifted = -1;

  /** @param {Kit} kit @param {Judge} judge @param {Signal<Game>} store @param {AbortSignal} life */
  constructor(kit, judge, store, life) {
    this.#judge = judge;
    this.#store = store;
    this.#nextWish = turns(life);
    this.position = positionOn(kit);
    this.hand = new Hand(this.position);
    /** The game as it is on the board. */
    this.game = new Signal(NEW_GAME);
    /** @type {Signal<Game[]>} */
    this.past = new Signal([]);
    /** @type {Task<GameVerdict>} */
    this.verdict = new Task(life);
    /** The challenge that was asked for, until it is begun. @type {Task<Game>} */
    this.challenge = new Task(life);

    /** How much the player has asked about this position. @type {Signal<"nothing" | "whether" | "which">} */
    this.asked = new Signal("nothing");
    /** The move that the last hint made, until the next change. @type {Signal<KitMove | null>} */
    this.hinted = new Signal(null);

    this.#show(store.value);
    const stored = () => same(store.value, this.game.value) || this.#show(store.value);
    store.addEventListener("change", stored, { signal: life });
    this.position.laid.addEventListener("change", () => this.#arranging || this.#moved());
    let holding = this.hand.held.value?.piece;
    this.hand.held.addEventListener("change", () => {
      if (holding !== this.hand.held.value?.piece) this.#nextWish();
      holding = this.hand.held.value?.piece;
    });
    const changed = () => {
      this.check();
      this.asked.value = "nothing";
      this.hinted.value = null;
    };
    watch([this.game], changed, life);
    const judged = () => this.verdict.value.result?.whole && this.#straighten();
    this.verdict.addEventListener("change", judged);
    const learnt = () => this.verdict.value.state === "stopped" || this.check();
    judge.knowledge?.addEventListener("change", learnt, { signal: life });
  }

  /** Put a game on the board. A challenge that no longer fits the puzzle is none. @param {Game} game */
  #show({ level, seed, given, laid }) {
    const { position } = this;
    this.#arranging = true;
    position.arrange(laid, given);
    const fits = position.given.length === position.kit.fixed.length + given.length;
    if (!fits) position.arrange([...given, ...laid], []);
    this.#arranging = false;
    this.#lifted = -1;
    this.#nextWish();
    const start = fits ? { level, seed, given } : { level: 0, seed, given: [] };
    this.game.value = { ...start, laid: position.played };
  }

  /** A step that can be undone. @param {Game} game */
  #advance(game) {
    if (!same(game, this.game.value)) this.past.value = [...this.past.value, this.game.value];
    this.#show(game);
    this.#store.value = this.game.value;
  }

  /** Taking a piece up and laying it elsewhere are one step. */
  #moved() {
    const [before, laid] = [this.game.value, this.position.played];
    const gone = before.laid.filter((old) => !laid.some((each) => same(each, old)));
    const isRelaid = !gone.length && laid.at(-1)?.piece === this.#lifted;
    this.#lifted = gone.length === 1 ? gone[0].piece : -1;
    this.#nextWish();
    if (!isRelaid) this.past.value = [...this.past.value, before];
    this.game.value = { ...before, laid };
    this.#store.value = this.game.value;
  }

  /**
   * Act on a task's answer when it comes, unless the player has done something else by then.
   * Nothing else lets an answer touch the board.
   * @template Result
   * @param {Task<Result>} task @param {(result: Result) => void} act
   */
  #once(task, act) {
    const wish = this.#nextWish();
    const react = () => {
      if (task.running) return;
      this.#nextWish();
      if (task.value.result) act(task.value.result);
    };
    watch([task], react, wish);
  }

  check() {
    this.verdict.start((reporter) => this.#judged(reporter));
  }

  /**
   * The judge is asked only about listed moves. A piece that counts as none must be taken back, but
   * is known to be wrong only if the list has the moves of every solution.
   * @param {import("../task.js").Reporter} reporter @returns {Promise<GameVerdict>}
   */
  async #judged(reporter) {
    const listed = this.position.listed();
    const laid = listed.filter((each) => each !== null);
    const verdict = await this.#judge.verdict({ ...this.game.value, laid }, reporter);
    if (laid.length === listed.length) return verdict;
    const wrong = verdict.takeBack.map((at) => laid[at]);
    return {
      ...verdict,
      whole: false,
      ways: 0,
      hint: null,
      takeBack: listed.flatMap((each, at) => (!each || wrong.includes(each) ? at : [])),
      unknown: verdict.ways ? !this.position.kit.complete : verdict.unknown,
    };
  }

  /** Nudge the pieces onto the listed moves that they count as. This is no step to undo. */
  #straighten() {
    const game = this.game.value;
    const laid = this.position.listed().map((each, at) => each ?? game.laid[at]);
    if (same(laid, game.laid)) return;
    this.#show({ ...game, laid });
    this.#store.value = this.game.value;
  }

  /**
   * Lay one more piece or, at a dead end, take back those that are in the way.
   * @param {boolean} [naming] Name those first, and take them back only when asked again.
   */
  hint(naming = false) {
    const { position, verdict } = this;
    this.hand.drop();
    if (!verdict.running && !verdict.value.result) this.check();
    this.#once(verdict, ({ hint, takeBack }) => {
      const [move] = position.moves(hint ? [hint] : []);
      if (move) {
        this.#straighten();
        position.lay(move);
        this.hinted.value = move;
      } else if (naming && this.asked.value !== "which") this.asked.value = "which";
      else if (takeBack.length) position.lift(...takeBack.map((at) => position.laid.value[at]));
    });
  }

  /** Ask for a challenge. The board stays in play meanwhile. @param {number} level */
  ask(level) {
    const seed = this.game.value.seed + 1;
    this.hand.drop();
    this.challenge.start(async (reporter) => {
      const given = (level && (await this.#judge.challenge?.(level, seed, reporter))) || [];
      return { level, seed, given, laid: [] };
    });
    this.#once(this.challenge, () => this.begin());
  }

  /** Begin the challenge that has come. */
  begin() {
    const game = this.challenge.value.result;
    this.challenge.clear();
    if (game) this.#advance(game);
  }

  restart() {
    this.#advance({ ...this.game.value, laid: [] });
  }

  undo() {
    const game = this.past.value.at(-1);
    if (!game) return;
    this.past.value = this.past.value.slice(0, -1);
    this.#show(game);
    this.#store.value = this.game.value;
  }

  stop() {
    this.verdict.stop();
    this.challenge.stop();
    this.#judge.stop?.();
  }
}
