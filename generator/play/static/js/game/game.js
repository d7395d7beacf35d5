// A whole game as one element: the table, the verdict, hints and challenges.
//
// It is given all that it needs, and neither it nor its imports call the server or keep anything.

import { button, capitalised, icon, iconButton, remark } from "../controls.js";
import { fill, html, isTyping } from "../dom.js";
import { Signal, watch } from "../signals.js";
import { table } from "../table/table.js";
import { Match } from "./match.js";

/** @typedef {import("../table/words.js").Words} Words */

/** @typedef {[heading: string, sign: "yes" | "no" | "warning" | "hint", detail: string]} Saying */

/** The names of the levels, after that of no challenge. @param {Words} words */
export function levelNames(words) {
  return [
    words.tr("Empty board"),
    words.tr("Starter"),
    words.tr("Easy"),
    words.tr("Medium"),
    words.tr("Hard"),
    words.tr("Expert"),
  ];
}

/** @param {number} level */
export function levelDots(level) {
  const dots = "●".repeat(level) + "○".repeat(5 - level);
  return html("span", { class: "dots", "aria-hidden": true }, dots);
}

/** What is said before the player asks. @param {Match} match @param {Words} words @returns {Saying} */
function unasked({ position, hinted }, words) {
  const move = hinted.value;
  if (move) {
    const name = position.kit.pieces[move.piece].letter;
    return [words.tr("Your move"), "hint", words.tr("Piece {name} can go here.", { name })];
  }
  return [words.tr("Your move"), "hint", words.tr("Lay what you have, then check.")];
}

/** @param {GameVerdict} verdict @param {Match} match @param {Words} words @param {boolean} discreet @returns {Saying} */
function describe(verdict, match, words, discreet) {
  const { whole, ways, exact, number, view, takeBack, unknown, locked } = verdict;
  const { kit, laid } = match.position;
  if (whole) {
    let detail = words.tr("Every piece fits.");
    if (number && view) detail = words.tr("You found solution {number}, {view}.", { number, view });
    else if (number) detail = words.tr("You found solution {number}.", { number });
    return [words.tr("Solved"), "yes", detail];
  }
  if (discreet && match.asked.value === "nothing") return unasked(match, words);
  const names = words.listed(takeBack.map((at) => kit.pieces[laid.value[at].piece].name));
  const naming = takeBack.length > 0 && (!discreet || match.asked.value === "which");
  const advice = naming && words.tr("Take back {names}.", { names });
  if (locked) {
    const why = unknown
      ? words.tr("The pieces may not slide together.")
      : words.tr("The pieces won't slide together.");
    const detail = advice ? `${why} ${advice}` : why;
    if (unknown) return [words.tr("Can't tell"), "warning", detail];
    return [takeBack.length ? words.tr("Dead end") : words.tr("No solution"), "no", detail];
  }
  if (ways) {
    const detail =
      exact && !discreet
        ? words.trn("It can be finished in {n} way.", "It can be finished in {n} ways.", ways)
        : words.tr("It can be finished.");
    return [laid.value.length ? words.tr("Still open") : words.tr("Your move"), "yes", detail];
  }
  if (unknown)
    return [words.tr("Can't tell"), "warning", advice || words.tr("No way to finish was found.")];
  if (takeBack.length)
    return [words.tr("Dead end"), "no", advice || words.tr("It can't be finished from here.")];
  if (kit.loose)
    return [words.tr("No solution on the grid"), "no", words.tr("Only the grid was searched.")];
  return [words.tr("No solution"), "no", words.tr("The pieces can't fill this board.")];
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

/** Says how things stand. @param {Match} match @param {Words} words @param {boolean} discreet @param {AbortSignal} life */
function status(match, words, discreet, life) {
  const said = html("div", { role: "status" });
  const busy = waiting(words.tr("Checking…"), match, words);
  const again = button({ class: "link", click: () => match.check() }, words.tr("Check again"));
  const ask = () => {
    if (match.asked.value === "nothing") match.asked.value = "whether";
  };
  const check = button({ class: "ask", click: ask }, words.tr("Check"));
  const hint = button(
    { class: "primary hint", click: () => match.hint(discreet) },
    icon("hint"),
    words.tr("Hint"),
  );
  /** @param {Saying} saying */
  const say = ([heading, sign, detail]) =>
    fill(said, html("p", { class: "headline" }, heading), remark(sign, detail));
  const show = () => {
    const { state, result, message } = match.verdict.value;
    const isUnasked = discreet && match.asked.value === "nothing";
    const isSolved = !!result?.whole;
    busy.hidden = state !== "running" || isUnasked;
    check.ariaDisabled = String(isSolved);
    const isStuck = !!result && !result.hint && !result.takeBack.length;
    hint.ariaDisabled = String(isSolved || (isStuck && !isUnasked));
    if (result) say(describe(result, match, words, discreet));
    else if (state !== "running")
      fill(said, remark("warning", capitalised(message ?? words.tr("Stopped.")), " ", again));
    else if (isUnasked) say(unasked(match, words));
    else fill(said);
  };
  watch([match.verdict, match.asked, match.hinted], show, life);
  return html(
    "section",
    { class: "status" },
    html("div", { class: "verdict" }, said, busy),
    html("div", { class: "row spread asks" }, discreet && check, hint),
  );
}

/** @typedef {{menu?: Element, about?: string}} Deck A choice among kinds of challenge, and a note on this kind. */

/** @param {Match} match @param {Words} words @param {Deck} deck @param {AbortSignal} life */
function challenges(match, words, deck, life) {
  const news = html("div", { class: "news", role: "status" });
  /** In a small window the news is below the edge. @param {number} level */
  const ask = (level) => {
    match.ask(level);
    if (level) news.scrollIntoView({ block: "nearest" });
  };
  const levels = levelNames(words).map((name, level) =>
    button({ click: () => ask(level) }, name, level > 0 && levelDots(level)),
  );
  const busy = waiting(words.tr("Making a challenge…"), match, words);
  const show = () => {
    const { state, message = "" } = match.challenge.value;
    const begin = button({ class: "link", click: () => match.begin() }, words.tr("Begin it"));
    const about =
      deck.about || words.tr("A challenge has just one way to finish. Press again for another.");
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
    deck.menu,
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
 * @param {boolean} [given.discreet] Say nothing of a position until the player asks.
 * @param {(position: Match["position"], life: AbortSignal) => Element | null} [given.view] To show above the table.
 * @param {Deck} [given.deck]
 * @param {Element} [given.aside] In place of the buttons that ask the judge for a challenge.
 * @param {AbortSignal} life
 */
export function game({ kit, judge, store, words, discreet = false, view, deck = {}, aside }, life) {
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
  /** The piece of the last hint, or those to take back once they are named. @type {Signal<KitMove[]>} */
  const stressed = new Signal([]);
  const stress = () => {
    const named = match.asked.value === "which" ? match.verdict.value.result?.takeBack : [];
    const wrong = (named ?? []).flatMap((at) => match.position.laid.value[at] ?? []);
    stressed.value = match.hinted.value ? [match.hinted.value] : wrong;
  };
  watch([match.asked, match.hinted], stress, life);
  const laying = table(match.position, life, {
    words,
    hand: match.hand,
    buttons: [undo, restart],
    stressed,
  });
  return html(
    "div",
    { class: "game" },
    html(
      "div",
      {},
      status(match, words, discreet, life),
      html("div", { class: "stage" }, view?.(match.position, life), laying),
      aside ?? challenges(match, words, deck, life),
    ),
  );
}
