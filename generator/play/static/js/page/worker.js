// The play page's worker. It is told each round, and answers only the latest question.

import { Referee } from "./referee.js";
import { solutionsIn } from "./unpacking.js";

/** @type {Referee} */
let referee;
let latest = 0;

addEventListener("message", async ({ data }) => {
  latest = data.question;
  if (data.board) {
    referee = new Referee(data.board, solutionsIn(data.board.solutions), data.puzzle, data.copies);
    return;
  }
  const judging = referee.verdict(data.given, data.laid);
  let pausedAt = performance.now();
  while (latest === data.question) {
    const { done, value } = judging.next();
    if (done) return postMessage({ question: data.question, ruling: value });
    if (performance.now() - pausedAt < 40) continue;
    await new Promise((resolve) => setTimeout(resolve));
    pausedAt = performance.now();
  }
});
