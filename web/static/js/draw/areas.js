// Areas of polygons, in floating point, for pushing pieces together into a figure.

import { cross, minus, plus, sidesOf, times } from "../table/edges.js";

/** @typedef {import("../table/edges.js").Side} Side */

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
