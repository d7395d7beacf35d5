// Where the parts of a solid are, when it is pulled apart or some way through its moves.

/** @typedef {number[]} Vector To the right, up, and towards the viewer. */
/** @typedef {{pull: number, step: number}} Pose `pull` is from 0 to 1. `step` counts moves, and parts of one. */

const GAP = 1.6; // cells between a piece that is out and the rest
const MOST_PULL = 2.2; // of a part's distance from the middle

/** @param {Vector} a @param {Vector} b @param {number} factor */
export const along = (a, b, factor) => a.map((own, axis) => own + b[axis] * factor);
/** @param {Vector} a @param {Vector} b */
const dot = (a, b) => a.reduce((sum, own, axis) => sum + own * b[axis], 0);
/** @param {Vector[]} points */
const mean = (points) => points.reduce((sum, at) => along(sum, at, 1 / points.length), [0, 0, 0]);

/** @param {Pick<Solid, "steps">} lattice @param {string} key Of a cell or a direction. @returns {Vector} */
export function pointOf({ steps: [across, down, up] }, key) {
  const [layer, row, column] = key.split(",").map(Number);
  return [column * across, layer * up, row * down];
}

/**
 * Each part's shift, or null while it is set aside, and the ball that holds all that is shown.
 * @param {import("./view.js").Model} model @param {Pose} pose
 */
export function posed(model, { pull, step }) {
  const cells = model.parts.map((part) => part.cells.map((key) => pointOf(model, key)));
  let shifts = cells.map(() => [0, 0, 0]);
  /** @param {number[]} parts */
  const points = (parts) => parts.flatMap((n) => cells[n].map((at) => along(at, shifts[n], 1)));
  let shown = [...cells.keys()];
  const whole = ballRound(points(shown));
  const made = model.moves.slice(0, Math.ceil(step));
  for (const [index, { parts, within, direction, steps }] of made.entries()) {
    const way = pointOf(model, direction);
    let length = steps;
    // Pieces that are out wait unseen, and come back to the middle for their own moves.
    if (!steps && index === made.length - 1) {
      /** @param {number[]} some */
      const reach = (some) => points(some).map((at) => dot(at, way) / dot(way, way));
      const rest = within.filter((n) => !parts.includes(n));
      length = Math.max(0, Math.max(...reach(rest)) - Math.min(...reach(parts))) + GAP;
    }
    const done = length * Math.min(1, step - index);
    shifts = shifts.map((shift, n) => (parts.includes(n) ? along(shift, way, done) : shift));
    shown = within;
  }
  const middle = mean(points(shown));
  shifts = shifts.map((shift, n) =>
    along(shift, along(mean(points([n])), middle, -1), pull * MOST_PULL),
  );
  const { centre, radius } = ballRound(points(shown));
  return {
    shifts: shifts.map((shift, n) => (shown.includes(n) ? shift : null)),
    centre,
    radius: Math.max(radius, whole.radius),
  };
}

/** @param {Vector[]} points The centres of cells. */
function ballRound(points) {
  const axes = [0, 1, 2].map((axis) => points.map((at) => at[axis]));
  const centre = axes.map((own) => (Math.min(...own) + Math.max(...own)) / 2);
  const away = points.map((at) => Math.hypot(...along(at, centre, -1)));
  return { centre, radius: Math.max(...away) + 0.9 };
}
