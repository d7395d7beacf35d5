// Positions on no grid.
//
// A player's piece *rests* wherever it is put down, as on a real table, even across another. It is
// pulled to the corners and edges that are in sight, and never to a listed move, which would give
// solutions away. For a verdict, each resting piece stands for the listed move at its place, if
// there is one that the placement table allows beside the others.

import { distance, least, middle } from "../points.js";
import { contact, minus, plus, shiftsToEdges, sidesOf } from "./edges.js";
import { laidOf, Position } from "./position.js";

const RESTING = "@"; // begins the shape of a resting piece, which goes on with its glyph, x and y

// Lengths are in the scene's unit: the side of a square as large as the smallest piece.
const NEAR_ENOUGH = 0.2; // a piece this close to a listed move counts as that move
const SLACK = 1e-4; // corners have eight decimals, and places six
const EDGE_REACH = 0.3;
const LEAST_PULL = 0.15; // of any place against a corner or an edge
const CORNER_PULL = 0.2; // more, if a corner meets a corner
const CONTACT_PULL = 1; // more, if the whole outline lies along edges
const MARGIN = 0.6; // round the board; a piece whose middle is farther out goes back to the tray

/** @param {Kit} kit */
export function positionOn(kit) {
  return new (kit.border.length ? FreePosition : Position)(kit, []);
}

class FreePosition extends Position {
  /** @param {{glyph: number, at: Point}} move */
  corners({ glyph, at }) {
    return this.kit.glyphs[glyph].corners.map((corner) => plus(corner, at));
  }

  /** It covers no item, so it clashes with nothing. @param {number} glyph @param {Point} at @returns {KitMove} */
  resting(glyph, at) {
    const shape = [RESTING, String(glyph), ...at.map(String)];
    return { piece: this.kit.glyphs[glyph].piece, shape, glyph, at, covers: [], way: 0 };
  }

  /** @param {LaidPiece[]} laid */
  moves(laid) {
    return laid.flatMap((each) => {
      if (each.shape[0] !== RESTING) return super.moves([each]);
      const [glyph, x, y] = each.shape.slice(1).map(Number);
      return this.kit.glyphs[glyph]?.piece === each.piece ? [this.resting(glyph, [x, y])] : [];
    });
  }

  listed() {
    const counted = [...this.given];
    return this.laid.value.map(({ glyph, at }) => {
      const away = (/** @type {KitMove} */ move) => distance(move.at, at) / this.kit.scene.unit;
      const near = super.offered(glyph).filter((move) => away(move) < NEAR_ENOUGH);
      const move = least(near.filter(this.allowedWith(counted)), away);
      if (move) counted.push(move);
      return move && laidOf(move);
    });
  }

  /** The edges of the board and of the pieces on it, all with the open room on the same side. */
  edges() {
    const pieces = this.lying.map((move) => this.corners(move).toReversed());
    return [...this.kit.border, ...pieces].flatMap(sidesOf);
  }

  /** The nearest place at which a piece is within the box round the board. @param {number} glyph @param {Point} at @returns {Point} */
  inView(glyph, at) {
    const [own, room] = [this.kit.glyphs[glyph].box, this.kit.scene.box];
    const [x, y] = [0, 1].map((axis) => {
      const [first, play] = [room[axis] - own[axis], room[axis + 2] - own[axis + 2]];
      return first + (play < 0 ? play / 2 : Math.max(0, Math.min(play, at[axis] - first)));
    });
    return [x, y];
  }

  /** Those of the places that are in view, each with its `contact`. @param {number} glyph @param {Point[]} places */
  snaps(glyph, places) {
    const [edges, slack] = [this.edges(), SLACK * this.kit.scene.unit];
    return places
      .filter((at) => distance(this.inView(glyph, at), at) < slack)
      .map((at) => ({ at, share: contact(this.corners({ glyph, at }), edges, slack) }));
  }

  /** The places that put a corner of the piece on a corner. @param {number} glyph */
  onCorners(glyph) {
    const { corners } = this.kit.glyphs[glyph];
    const places = this.edges().flatMap(([to]) => corners.map((own) => minus(to, own)));
    return [...new Map(places.map((at) => [`${at}`, at])).values()];
  }

  /** The arrow keys step through the places with a corner on a corner and a side along an edge. @param {number} glyph */
  offered(glyph) {
    const snug = this.snaps(glyph, this.onCorners(glyph)).filter(({ share }) => share > SLACK);
    return snug.map(({ at }) => this.resting(glyph, at));
  }

  /**
   * The place that pulls hardest, or else the point itself. The more snugly the piece would lie,
   * the farther a place pulls.
   * @param {number} glyph @param {Point} point @param {number} reach
   */
  nearest(glyph, point, reach) {
    const { unit, box } = this.kit.scene;
    const stepped = reach === Infinity && super.nearest(glyph, point, reach);
    if (stepped) return stepped;
    const beyond = minus(point, middle(box)).map((way, axis) => Math.abs(way) - box[axis + 2] / 2);
    if (Math.max(...beyond) > MARGIN * unit) return null;
    const aim = this.inView(glyph, minus(point, middle(this.kit.glyphs[glyph].box)));
    const away = (/** @type {Point} */ at) => distance(at, aim) / unit;
    /** @param {Point[]} places @param {number} pull */
    const pulls = (places, pull) =>
      this.snaps(glyph, places).map(({ at, share }) => ({
        at,
        cost: away(at) - pull - CONTACT_PULL * share,
      }));
    const pull = LEAST_PULL + CORNER_PULL;
    const cornered = this.onCorners(glyph).filter((at) => away(at) < pull + CONTACT_PULL);
    const shifts = shiftsToEdges(this.corners({ glyph, at: aim }), this.edges(), EDGE_REACH * unit);
    const edged = shifts.flat().map((shift) => plus(aim, shift));
    const choices = [{ at: aim, cost: 0 }, ...pulls(cornered, pull), ...pulls(edged, LEAST_PULL)];
    return this.resting(glyph, least(choices, ({ cost }) => cost)?.at ?? aim);
  }
}
