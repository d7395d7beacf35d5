// Undoes the packing of generator/play/packing.py.

/** Numbers from their differences. @param {number[]} steps */
export function summed(steps) {
  let sum = 0;
  return steps.map((step) => {
    sum += step;
    return sum;
  });
}

/** Lists from their differences to the list before. @param {number[][]} steps */
export function summedRows(steps) {
  /** @type {number[]} */
  let last = [];
  return steps.map((row) => {
    last = row.map((step, index) => step + (last[index] ?? 0));
    return last;
  });
}

/**
 * Solutions as lists of moves. Each code gives the move that follows another, or -1 for the end:
 * as its rank among the latest that followed it or, if it is new there, as -2 - move.
 * @param {number[]} codes
 */
export function solutionsIn(codes) {
  /** @type {number[][]} */
  const followers = [];
  const solutions = [];
  let solution = [];
  let last = -1;
  for (const code of codes) {
    followers[last + 1] ??= [];
    const latest = followers[last + 1];
    last = code < 0 ? -2 - code : latest.splice(code, 1)[0];
    latest.unshift(last);
    if (last >= 0) solution.push(last);
    else {
      solutions.push(solution);
      solution = [];
    }
  }
  return solutions;
}

/** @param {string} text JSON, as gzip in base 64. @returns {Promise<PlayPage>} */
export function pageIn(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}
