// The geometry that pulls a piece on no grid to nearby corners and edges. It forbids no place.

import { distance } from "../points.js";

const PARALLEL = 1e-5; // the sine of the widest angle between parallel sides

/** @typedef {[Point, Point]} Side */

/** @param {Point} a @param {Point} b @returns {Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @param {Point} a @param {Point} b @returns {Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @param {Point} a @param {number} factor @returns {Point} */
export const times = (a, factor) => [a[0] * factor, a[1] * factor];
/** @param {Point} a @param {Point} b */
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
/** @param {Point} a @param {Point} b */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1];

/** @param {Point[]} loop @returns {Side[]} */
export function sidesOf(loop) {
  return loop.map((corner, index) => [corner, loop[(index + 1) % loop.length]]);
}

/**
 * Each pair of a piece's side and an edge that run side by side, less than `most` apart.
 * `shared` is the length for which they do, and is negative if they run in opposite directions.
 * @param {Point[]} corners @param {Side[]} edges @param {number} most
 */
function parallels(corners, edges, most) {
  return sidesOf(corners).flatMap(([start, end]) => {
    const length = distance(start, end);
    const along = times(minus(end, start), 1 / length);
    return edges.flatMap((edge) => {
      const [gap, other] = edge.map((corner) => cross(along, minus(corner, start)));
      if (Math.abs(gap) >= most || Math.abs(gap - other) > PARALLEL * distance(...edge)) return [];
      const [from, to] = edge.map((corner) =>
        Math.max(0, Math.min(length, dot(along, minus(corner, start)))),
      );
      return from === to ? [] : [{ along, gap, shared: to - from }];
    });
  });
}

/**
 * The share of a piece's outline that lies along edges. An edge that it meets from behind, as from
 * outside the board or from on top of another piece, counts against it.
 * @param {Point[]} corners @param {Side[]} edges @param {number} slack The gap that counts as none.
 */
export function contact(corners, edges, slack) {
  const touching = parallels(corners, edges, slack).reduce((sum, each) => sum + each.shared, 0);
  return touching / sidesOf(corners).reduce((sum, side) => sum + distance(...side), 0);
}

/**
 * The short shifts that lay two sides of a piece along edges, and those that lay one.
 * @param {Point[]} corners @param {Side[]} edges @param {number} most
 */
export function shiftsToEdges(corners, edges, most) {
  const near = parallels(corners, edges, most);
  const twice = near.flatMap((one, index) =>
    near.slice(0, index).flatMap((other) => {
      const sine = cross(one.along, other.along);
      const shift = minus(times(other.along, one.gap), times(one.along, other.gap));
      return Math.hypot(...shift) < 2 * most * Math.abs(sine) ? [times(shift, 1 / sine)] : [];
    }),
  );
  return [twice, near.map(({ along, gap }) => times([-along[1], along[0]], gap))];
}
