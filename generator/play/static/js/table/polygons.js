// The little geometry that laying pieces on no grid needs, in floating point.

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

/** @param {Point[]} loop @returns {Side[]} */
export function sidesOf(loop) {
  return loop.map((corner, index) => [corner, loop[(index + 1) % loop.length]]);
}

/** Its sign is the sense in which the loop runs. @param {Point[]} loop */
export function signedArea(loop) {
  return sidesOf(loop).reduce((sum, [a, b]) => sum + cross(a, b), 0) / 2;
}

/** The part of a loop on the positive side of a line. @param {Point[]} loop @param {Side} line */
function clipped(loop, [start, end]) {
  const along = minus(end, start);
  return sidesOf(loop).flatMap(([a, b]) => {
    const [here, there] = [cross(along, minus(a, start)), cross(along, minus(b, start))];
    const kept = here >= 0 ? [a] : [];
    return here * there < 0 ? [...kept, plus(a, times(minus(b, a), here / (here - there)))] : kept;
  });
}

/**
 * The area that a polygon shares with a region, whose holes run against its outlines.
 * The polygon is the signed sum of the triangles that fan out from its first corner.
 * @param {Point[]} polygon @param {Point[][]} region
 */
export function commonArea(polygon, region) {
  let total = 0;
  for (const side of sidesOf(polygon).slice(1, -1)) {
    const triangle = [polygon[0], ...side];
    const sense = Math.sign(signedArea(triangle));
    const lines = sidesOf(sense > 0 ? triangle : triangle.toReversed());
    for (const loop of region) total += sense * signedArea(lines.reduce(clipped, loop));
  }
  return Math.abs(total);
}

/**
 * The short shifts that lay two sides of a piece along edges, and those that lay one.
 * @param {Point[]} corners @param {Point[][]} outlines @param {number} most
 */
export function shiftsToEdges(corners, outlines, most) {
  const edges = outlines.flatMap(sidesOf);
  const flush = sidesOf(corners).flatMap(([start, end]) => {
    const length = distance(start, end);
    const along = times(minus(end, start), 1 / length);
    return edges.flatMap(([a, b]) => {
      const [gap, other] = [a, b].map((corner) => cross(along, minus(corner, start)));
      const isParallel = Math.abs(gap - other) < PARALLEL * distance(a, b);
      const apart = distance(plus(a, b), plus(start, end)) - length - distance(a, b);
      return isParallel && apart < 0 && Math.abs(gap) < most ? [{ along, gap }] : [];
    });
  });
  const twice = flush.flatMap((one, index) =>
    flush.slice(0, index).flatMap((other) => {
      const sine = cross(one.along, other.along);
      const shift = minus(times(other.along, one.gap), times(one.along, other.gap));
      return Math.hypot(...shift) < 2 * most * Math.abs(sine) ? [times(shift, 1 / sine)] : [];
    }),
  );
  return [twice, flush.map(({ along, gap }) => times([-along[1], along[0]], gap))];
}
