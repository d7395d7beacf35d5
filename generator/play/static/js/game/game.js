// A whole game as one element: the table, the verdict, hints and challenges.
//
// It is given all that it needs, and neither it nor its imports call the server or keep anything.

import { button, capitalised, icon, iconButton, remark } from "../controls.js";
import { fill, html, isTyping } from "../dom.js";
import { watch } from "../signals.js";
import { table } from "../table/table.js";
import { Match } from "./match.js";

/** @typedef {import("../table/words.js").Words} Words */

/** A heading, a sign and a sentence. @param {GameVerdict} verdict @param {Match} match @param {Words} words @returns {[string, "yes" | "no", string]} */
function describe({ whole, ways, exact, number, view, takeBack }, { position }, words) {
  if (whole && ways) {
    let detail = words.tr("Every piece fits.");
    if (number && view) detail = words.tr("You found solution {number}, {view}.", { number, view });
    else if (number) detail = words.tr("You found solution {number}.", { number });
    return [words.tr("Solved"), "yes", detail];
  }
  if (ways) {
    const detail = exact
      ? words.trn("It can be finished in {n} way.", "It can be finished in {n} ways.", ways)
      : words.tr("It can be finished.");
    return [
      position.laid.value.length ? words.tr("Still open") : words.tr("Your move"),
      "yes",
      detail,
    ];
  }
  if (!takeBack.length && position.kit.loose)
    return [words.tr("No solution on the grid"), "no", words.tr("Only the grid was searched.")];
  if (!takeBack.length)
    return [words.tr("No solution"), "no", words.tr("The pieces can't fill this board.")];
  const names = takeBack.map((at) => position.kit.pieces[position.laid.value[at].piece].name);
  return [
    words.tr("Dead end"),
    "no",
    words.tr("Take back {names}.", { names: words.listed(names) }),
  ];
}

/** A wait that can be stopped. @param {string} doing @param {Match} match @param {Words} words */
function waiting(doing, match, words) {
  return html(
    "div",
    { class: "meter" },
    html("progress", { "aria-hidden": true }),
    html("span", { class: "muted" }, doing),
    button({ click: () => match.stop() }, words.tr("Stop")),
  );
}

/** Says after each move how things stand. @param {Match} match @param {Words} words @param {AbortSignal} life */
function status(match, words, life) {
  const said = html("div", { role: "status" });
  const busy = waiting(words.tr("Checking…"), match, words);
  const again = button({ class: "link", click: () => match.check() }, words.tr("Check again"));
  const hint = button(
    { class: "primary hint", click: () => match.hint() },
    icon("hint"),
    words.tr("Hint"),
  );
  const show = () => {
    const { state, result, message } = match.verdict.value;
    busy.hidden = state !== "running";
    hint.ariaDisabled = String(!!result && !result.hint && !result.takeBack.length);
    if (result) {
      const [heading, sign, detail] = describe(result, match, words);
      fill(said, html("p", { class: "headline" }, heading), remark(sign, detail));
    } else if (state === "running") fill(said);
    else fill(said, remark("warning", capitalised(message ?? words.tr("Stopped.")), " ", again));
  };
  watch([match.verdict], show, life);
  return html("section", { class: "status" }, html("div", { class: "verdict" }, said, busy), hint);
}

/** @param {Match} match @param {Words} words @param {AbortSignal} life */
function challenges(match, words, life) {
  const names = [
    words.tr("Empty board"),
    words.tr("Starter"),
    words.tr("Easy"),
    words.tr("Medium"),
    words.tr("Hard"),
    words.tr("Expert"),
  ];
  const news = html("div", { class: "news", role: "status" });
  /** In a small window the news is below the edge. @param {number} level */
  const ask = (level) => {
    match.ask(level);
    if (level) news.scrollIntoView({ block: "nearest" });
  };
  const levels = names.map((name, level) => {
    const dots = "●".repeat(level) + "○".repeat(names.length - 1 - level);
    return button(
      { click: () => ask(level) },
      name,
      level > 0 && html("span", { class: "dots", "aria-hidden": true }, dots),
    );
  });
  const busy = waiting(words.tr("Making a challenge…"), match, words);
  const show = () => {
    const { state, message = "" } = match.challenge.value;
    const begin = button({ class: "link", click: () => match.begin() }, words.tr("Begin it"));
    const about = words.tr("A challenge has just one way to finish. Press again for another.");
    if (state === "running") {
      if (!busy.isConnected) fill(news, busy);
    } else if (state === "done")
      fill(news, remark("yes", words.tr("Your challenge is ready."), " ", begin));
    else if (state === "failed") fill(news, remark("no", capitalised(message)));
    else fill(news, html("p", { class: "muted" }, about));
  };
  const mark = () => {
    levels.forEach((each, level) => {
      each.ariaPressed = String(level === match.game.value.level);
    });
  };
  watch([match.challenge], show, life);
  watch([match.game], mark, life);
  return html(
    "section",
    { class: "challenges" },
    html("h2", {}, words.tr("Challenges")),
    html("div", { class: "grades", role: "group", "aria-label": words.tr("Challenges") }, levels),
    news,
  );
}

/**
 * @param {object} given
 * @param {Kit} given.kit The board, the pieces, and every place where one may lie.
 * @param {import("./match.js").Judge} given.judge
 * @param {import("../signals.js").Signal<import("./match.js").Game>} given.store Is set after each move.
 * @param {Words} given.words
 * @param {AbortSignal} life
 */
export function game({ kit, judge, store, words }, life) {
  const match = new Match(kit, judge, store, life);
  const undo = iconButton("undo", words.tr("Undo move"), { click: () => match.undo() });
  const restart = button({ class: "plain", click: () => match.restart() }, words.tr("Start again"));
  const enable = () => {
    undo.disabled = !match.past.value.length;
    restart.disabled = !match.game.value.laid.length;
  };
  /** @param {KeyboardEvent} event */
  const shortcut = (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "z" || isTyping(event)) return;
    event.preventDefault();
    match.undo();
  };
  watch([match.past, match.game], enable, life);
  addEventListener("keydown", shortcut, { signal: life });
  const laying = table(match.position, life, { words, hand: match.hand, buttons: [undo, restart] });
  return html(
    "div",
    { class: "game" },
    html(
      "div",
      {},
      status(match, words, life),
      html("div", { class: "stage" }, laying),
      challenges(match, words, life),
    ),
  );
}
