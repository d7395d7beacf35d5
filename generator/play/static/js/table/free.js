// Positions of polygons.
//
// On no grid, a piece snaps to corners and edges, and so may lie where no move is listed.
// Such a move is a *stray*. It is in no listed solution, so no judge needs to hear of it.

import { distance, least, middle } from "../points.js";
import { commonArea, minus, plus, shiftsToEdges, signedArea } from "./polygons.js";
import { Position } from "./position.js";

const STRAY = "@";
const CORNER_PULL = 0.3; // of the least piece's side
const SLACK = 1e-5; // of the same; corners have eight decimals, and places six

/** @param {LaidPiece} laid */
export const isStray = ({ shape }) => shape[0] === STRAY;

/** @param {Kit} kit */
export function positionOn(kit) {
  if (kit.border.length) return new FreePosition(kit, []);
  return new (kit.moves[0]?.covers.length === 0 ? PolygonPosition : Position)(kit, []);
}

/** For moves that come without their items, of which a polygon has hundreds. */
class PolygonPosition extends Position {
  /** @param {{glyph: number, at: Point}} move */
  corners({ glyph, at }) {
    return this.kit.glyphs[glyph].corners.map((corner) => plus(corner, at));
  }

  /** The area that counts as none. */
  get slack() {
    return 10 * SLACK * this.kit.scene.unit ** 2;
  }

  /** @param {KitMove[]} lying */
  roomBeside(lying) {
    /** @param {KitMove} one @param {KitMove} other */
    const isNear = (one, other) => {
      const [a, b] = [one, other].map((move) => this.kit.glyphs[move.glyph].box);
      const [x, y] = minus(this.centre(one), this.centre(other));
      return 2 * Math.abs(x) < a[2] + b[2] && 2 * Math.abs(y) < a[3] + b[3];
    };
    return (/** @type {KitMove} */ move) =>
      lying.every(
        (other) =>
          !isNear(move, other) ||
          commonArea(this.corners(move), [this.corners(other)]) < this.slack,
      );
  }
}

class FreePosition extends PolygonPosition {
  /** The listed move at this place, or else a stray. @param {number} glyph @param {Point} at @returns {KitMove} */
  moveAt(glyph, at) {
    const near = (/** @type {KitMove} */ move) =>
      distance(move.at, at) < 10 * SLACK * this.kit.scene.unit;
    const shape = [STRAY, String(glyph), ...at.map(String)];
    const { piece } = this.kit.glyphs[glyph];
    return this.byGlyph.get(glyph)?.find(near) ?? { piece, shape, glyph, at, covers: [], way: 0 };
  }

  /** @param {LaidPiece[]} laid */
  moves(laid) {
    return laid.flatMap((each) => {
      if (!isStray(each)) return super.moves([each]);
      const [glyph, x, y] = each.shape.slice(1).map(Number);
      return this.kit.glyphs[glyph]?.piece === each.piece ? [this.moveAt(glyph, [x, y])] : [];
    });
  }

  /** @param {KitMove[]} lying */
  roomBeside(lying) {
    const isClear = super.roomBeside(lying);
    return (/** @type {KitMove} */ move) => {
      const own = this.corners(move);
      const outside = Math.abs(signedArea(own)) - commonArea(own, this.kit.border);
      return outside < this.slack && isClear(move);
    };
  }

  /** The outlines of the board and of the pieces on it. */
  outlines() {
    return [...this.kit.border, ...this.lying.map((move) => this.corners(move))];
  }

  /** The listed moves, and those that put a corner on a corner. @param {number} glyph */
  offered(glyph) {
    const { corners } = this.kit.glyphs[glyph];
    const targets = new Map(this.outlines().flatMap((loop) => loop.map((at) => [`${at}`, at])));
    const places = [...targets.values()].flatMap((to) => corners.map((own) => minus(to, own)));
    return [...super.offered(glyph), ...places.map((at) => this.moveAt(glyph, at))];
  }

  /**
   * Corners pull hardest. Then come places against two edges, and then against one.
   * @param {number} glyph @param {Point} point @param {number} reach
   */
  nearest(glyph, point, reach) {
    const cornered = super.nearest(glyph, point, reach);
    const pull = CORNER_PULL * this.kit.scene.unit;
    const isClose = cornered && distance(this.centre(cornered), point) <= pull;
    if (isClose || reach === Infinity) return cornered;
    const at = minus(point, middle(this.kit.glyphs[glyph].box));
    const allowed = this.allowedWith(this.lying);
    for (const shifts of shiftsToEdges(this.corners({ glyph, at }), this.outlines(), pull)) {
      const moves = shifts.map((shift) => this.moveAt(glyph, plus(at, shift))).filter(allowed);
      if (moves.length) return least(moves, (move) => distance(move.at, at));
    }
    return cornered;
  }
}
