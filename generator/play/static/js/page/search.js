// A search for one exact cover. It knows rows, items and pieces, and no geometry.

/**
 * @typedef {object} Cover
 * @property {number[][]} rows The items of each.
 * @property {number[]} pieces The piece of each row.
 * @property {number} cells The first so many items must be covered. The others may be.
 * @property {number[][]} copies The fewest and the most of each piece.
 */

const WORK_BETWEEN_PAUSES = 300_000; // rows looked at

/**
 * Returns a cover that has the `laid` rows, or null if there is none. It yields now and then.
 * @param {Cover} cover @param {number[]} laid @param {number[]} blocked Cells that stay open.
 * @returns {Generator<void, number[] | null>}
 */
export function* search({ rows, pieces, cells, copies }, laid, blocked) {
  const taken = new Uint8Array(rows.reduce((most, row) => Math.max(most, ...row), cells) + 1);
  const used = new Int32Array(copies.length);
  const [cellChoices, pieceChoices] = [new Int32Array(cells), new Int32Array(copies.length)];
  /** @type {number[]} */
  const chosen = [];
  let work = 0;

  /** @param {number} row @param {1 | -1} change */
  function mark(row, change) {
    for (const item of rows[row]) taken[item] += change;
    used[pieces[row]] += change;
    if (change > 0) chosen.push(row);
    else chosen.pop();
  }

  /** The rows that still fit, which are tallied by cell and by piece. @param {number[]} earlier */
  function fitting(earlier) {
    const live = [];
    cellChoices.fill(0);
    pieceChoices.fill(0);
    work += earlier.length + cells;
    for (const row of earlier) {
      const [piece, items] = [pieces[row], rows[row]];
      let at = used[piece] < copies[piece][1] ? 0 : -1;
      while (at >= 0 && at < items.length && !taken[items[at]]) at++;
      if (at < items.length) continue;
      live.push(row);
      pieceChoices[piece]++;
      for (at = 0; at < items.length && items[at] < cells; at++) cellChoices[items[at]]++;
    }
    return live;
  }

  /** @param {number[]} earlier @returns {Generator<void, boolean>} */
  function* finish(earlier) {
    if (work > WORK_BETWEEN_PAUSES) {
      work = 0;
      yield;
    }
    const live = fitting(earlier);
    let scarcest = -1;
    for (let cell = 0; cell < cells; cell++)
      if (!taken[cell] && (scarcest < 0 || cellChoices[cell] < cellChoices[scarcest]))
        scarcest = cell;
    if (copies.some(([fewest], piece) => pieceChoices[piece] < fewest - used[piece])) return false;
    if (scarcest < 0) return true;
    for (const row of live) {
      if (!rows[row].includes(scarcest)) continue;
      mark(row, 1);
      if (yield* finish(live)) return true;
      mark(row, -1);
    }
    return false;
  }

  for (const cell of blocked) taken[cell] = 1;
  for (const row of laid) mark(row, 1);
  return (yield* finish([...rows.keys()])) ? chosen : null;
}
