// Finding what a pointer or an arrow key means.

/** @type {Record<string, Point | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {Box} box @returns {Point} */
export function middle([left, top, width, height]) {
  return [left + width / 2, top + height / 2];
}

/**
 * The item of least finite cost.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} cost
 */
export function least(items, cost) {
  let best = null;
  let lowest = Infinity;
  for (const item of items) {
    const own = cost(item);
    if (own < lowest) [best, lowest] = [item, own];
  }
  return best;
}

/**
 * The cost of an arrow key's step, which prefers to keep straight and never goes back.
 * @param {Point} from @param {Point} to @param {Point} direction
 */
export function stepCost(from, to, [across, down]) {
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const ahead = x * across + y * down;
  return ahead > 1e-3 ? ahead + 2 * Math.abs(x * down - y * across) : Infinity;
}

/** Where a pointer is, in a drawing's own units. @param {SVGSVGElement} drawing @param {MouseEvent} event @returns {Point} */
export function pointerAt(drawing, event) {
  const matrix = drawing.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
  return [x, y];
}

const tester = new OffscreenCanvas(1, 1).getContext("2d");

/** @param {string} path @param {Point} point */
export function contains(path, [x, y]) {
  return tester?.isPointInPath(new Path2D(path), x, y, "evenodd") ?? false;
}
