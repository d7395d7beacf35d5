// Which pieces lie on the board, and which moves that leaves.

import { contains, distance, least, middle, stepCost } from "../points.js";
import { Signal } from "../signals.js";

/** @param {LaidPiece} laid */
const keyOf = ({ piece, shape, way }) => `${piece} ${way ?? 0} ${shape.toSorted().join(" ")}`;

/** A move as it is saved and judged. @param {KitMove} move @returns {LaidPiece} */
export const laidOf = ({ piece, shape, way }) => ({ piece, shape, way });

export class Position {
  /** A drag asks for the same free moves many times. @type {{glyph?: number, laid?: KitMove[], free: KitMove[]}} */
  #latest = { free: [] };

  /**
   * @param {Kit} kit
   * @param {LaidPiece[]} laid Pieces that may be taken up again.
   * @param {LaidPiece[]} [given] Pieces that stay, as the puzzle's fixed ones do.
   */
  constructor(kit, laid, given = []) {
    this.kit = kit;
    this.byKey = new Map(kit.moves.map((move) => [keyOf(move), move]));
    this.byGlyph = Map.groupBy(kit.moves, (move) => move.glyph);
    /** @type {KitMove[]} */
    this.given = [];
    /** @type {Signal<KitMove[]>} */
    this.laid = new Signal([]);
    this.arrange(laid, given);
  }

  /**
   * Replace all that lies on the board. The pieces may have been saved before the puzzle was
   * edited, so those that no longer fit are left out.
   * @param {LaidPiece[]} laid @param {LaidPiece[]} given
   */
  arrange(laid, given) {
    const lying = this.kit.fixed.map((index) => this.kit.moves[index]);
    const add = (/** @type {KitMove} */ move) => this.allowedWith(lying)(move) && lying.push(move);
    this.moves(given).forEach(add);
    this.given = [...lying];
    this.laid.value = this.moves(laid).filter(add);
  }

  /** @param {LaidPiece[]} laid */
  moves(laid) {
    return laid.flatMap((each) => this.byKey.get(keyOf(each)) ?? []);
  }

  /** The pieces that may be taken up, as they are saved. */
  get played() {
    return this.laid.value.map(laidOf);
  }

  /** For each of those, the listed move that it counts as, or null. @returns {(LaidPiece | null)[]} */
  listed() {
    return this.played;
  }

  get lying() {
    return [...this.given, ...this.laid.value];
  }

  /** @param {number} piece */
  left(piece) {
    const used = this.lying.filter((move) => move.piece === piece);
    return this.kit.pieces[piece].copies - used.length;
  }

  /** A test of whether a move may join these, by the placement table's items. @param {KitMove[]} lying */
  allowedWith(lying) {
    const taken = new Set(lying.flatMap((move) => move.covers));
    const used = Map.groupBy(lying, (move) => move.piece);
    return (/** @type {KitMove} */ move) =>
      (used.get(move.piece)?.length ?? 0) < this.kit.pieces[move.piece].copies &&
      !move.covers.some((each) => taken.has(each));
  }

  /** The moves to choose from, free or not. @param {number} glyph */
  offered(glyph) {
    return this.byGlyph.get(glyph) ?? [];
  }

  /** The moves that can be made now with a piece that faces this way. @param {number} glyph */
  #free(glyph) {
    const laid = this.laid.value;
    if (this.#latest.glyph !== glyph || this.#latest.laid !== laid)
      this.#latest = {
        glyph,
        laid,
        free: this.offered(glyph).filter(this.allowedWith(this.lying)),
      };
    return this.#latest.free;
  }

  /** @param {KitMove} move @param {Point} point */
  covers({ glyph, at }, [x, y]) {
    const { path, box } = this.kit.glyphs[glyph];
    const [across, down] = [x - at[0] - box[0], y - at[1] - box[1]];
    const inBox = across >= 0 && down >= 0 && across <= box[2] && down <= box[3];
    return inBox && contains(path, [x - at[0], y - at[1]]);
  }

  /** @param {KitMove} move @returns {Point} */
  centre({ glyph, at }) {
    const [x, y] = middle(this.kit.glyphs[glyph].box);
    return [at[0] + x, at[1] + y];
  }

  /**
   * The free move that puts a glyph's middle within reach of a point, or else one that covers it.
   * @param {number} glyph @param {Point} point @param {number} reach
   */
  nearest(glyph, point, reach) {
    const free = this.#free(glyph);
    const away = (/** @type {KitMove} */ move) => distance(this.centre(move), point);
    const best = least(free, away);
    if (best && away(best) <= reach) return best;
    return least(free, (move) => (this.covers(move, point) ? away(move) : Infinity));
  }

  /** The next free move in a direction. @param {number} glyph @param {Point} point @param {Point} direction */
  next(glyph, point, direction) {
    return least(this.#free(glyph), (move) => stepCost(point, this.centre(move), direction));
  }

  /** A move that isn't free is not made. @param {KitMove} move */
  lay(move) {
    if (this.allowedWith(this.lying)(move)) this.laid.value = [...this.laid.value, move];
  }

  /** @param {KitMove[]} moves */
  lift(...moves) {
    this.laid.value = this.laid.value.filter((each) => !moves.includes(each));
  }

  /** @param {number} glyph @param {Point} at @returns {Tile} */
  tile(glyph, at) {
    const { piece, path, spots, marks } = this.kit.glyphs[glyph];
    const { letter, fill } = this.kit.pieces[piece];
    return { path, spots, at, letter, fill, marks };
  }
}
