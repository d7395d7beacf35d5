// Where a piece that is pushed against others comes to rest.

import { distance, least } from "../points.js";
import { cross, minus, plus, shiftsToEdges, sidesOf, times } from "../table/edges.js";
import { commonArea, signedArea } from "./areas.js";

const PULL = 0.28; // of the least piece's side
const MOST_TWIST = Math.PI / 24 + 1e-3; // half of the least turn, so every angle can be reached
const SLACK = 1e-7;

/** @param {Point[]} loop */
export function centreOf(loop) {
  return times(loop.reduce(plus), 1 / loop.length);
}

/** @param {Point[]} loop @param {Point} shift */
export const shifted = (loop, shift) => loop.map((corner) => plus(corner, shift));

/** @param {Point[]} loop @param {number} angle Clockwise. @param {boolean} [flip] @returns {Point[]} */
export function turned(loop, angle, flip = false) {
  const [centre, cos, sin] = [centreOf(loop), Math.cos(angle), Math.sin(angle)];
  return loop.map((corner) => {
    const [x, y] = minus(corner, centre);
    const across = flip ? -x : x;
    return plus(centre, [across * cos - y * sin, across * sin + y * cos]);
  });
}

/** The side of a square as large as the least of them. @param {Point[][]} loops */
export function unitOf(loops) {
  return Math.sqrt(Math.min(...loops.map((loop) => Math.abs(signedArea(loop)))));
}

/** The slight turns that lay a side along an edge beside it. @param {Point[]} loop @param {Point[][]} others @param {number} pull */
function twists(loop, others, pull) {
  const found = sidesOf(loop).flatMap(([start, end]) =>
    others.flatMap(sidesOf).flatMap(([a, b]) => {
      const [own, edge] = [minus(end, start), minus(b, a)];
      const angle = Math.atan(cross(own, edge) / (own[0] * edge[0] + own[1] * edge[1]));
      const middle = centreOf([start, end]);
      const gap = Math.abs(cross(edge, minus(middle, a))) / distance(a, b);
      const reach = (distance(a, b) + distance(start, end)) / 2;
      const isBeside = gap < pull && distance(middle, centreOf([a, b])) < reach;
      return isBeside && Math.abs(angle) < MOST_TWIST ? [angle] : [];
    }),
  );
  return found.sort((a, b) => Math.abs(a) - Math.abs(b));
}

/**
 * Corners pull hardest, then two edges, then one. Null if the piece lies deep in others.
 * @param {Point[]} loop @param {Point[][]} others
 */
export function snapped(loop, others) {
  const unit = unitOf([loop, ...others]);
  /** @param {Point[]} own */
  const isFree = (own) => others.every((other) => commonArea(own, [other]) < SLACK * unit ** 2);
  /** @param {Point[]} own @param {number} pull */
  const pulled = (own, pull) => {
    const length = (/** @type {Point} */ shift) => Math.hypot(...shift);
    const toCorners = others.flat().flatMap((to) => own.map((corner) => minus(to, corner)));
    const near = toCorners.filter((shift) => length(shift) < pull);
    for (const shifts of [near, ...shiftsToEdges(own, others.flatMap(sidesOf), pull)]) {
      const best = least(shifts, (shift) =>
        isFree(shifted(own, shift)) ? length(shift) : Infinity,
      );
      if (best) return shifted(own, best);
    }
    return null;
  };
  const pull = PULL * unit;
  for (const angle of [...twists(loop, others, pull), 0]) {
    const found = pulled(Math.abs(angle) < SLACK ? loop : turned(loop, angle), pull);
    if (found) return found;
  }
  return isFree(loop) ? loop : pulled(loop, 2.5 * pull);
}
