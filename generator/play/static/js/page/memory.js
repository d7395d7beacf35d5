// What the page keeps in the browser: games in progress, and the solutions and challenges done.
//
// Where a browser refuses storage, as some do for an attachment, it lasts until the page closes.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} usual @returns {T} */
export function recall(key, usual) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key));
  try {
    return JSON.parse(localStorage.getItem(`tilefolio-play ${key}`) ?? "null") ?? usual;
  } catch {
    return usual;
  }
}

/** @param {string} key @param {unknown} value */
export function keep(key, value) {
  try {
    localStorage.setItem(`tilefolio-play ${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

/** The solutions found, by number or else by their pieces' places. @param {PlayPuzzle} puzzle @returns {(number | string)[]} */
export const found = (puzzle) => recall(`found ${puzzle.code}`, []);

/** @param {PlayChallenge} challenge @returns {boolean} */
export const isDone = (challenge) => recall(`done ${challenge.code}`, false);

/** @param {import("./rounds.js").Round} round @param {number | string} solution */
export function noteSolved({ puzzle, challenge }, solution) {
  keep(`found ${puzzle.code}`, [...new Set([...found(puzzle), solution])]);
  if (challenge) keep(`done ${challenge.code}`, true);
}
