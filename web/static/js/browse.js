// Every solution, to scroll through, go to by number, or filter by placed pieces.

import { answer, listed, searchedPart, solutionsCounted } from "./answers.js";
import { call } from "./api.js";
import { button, capitalised, checkbox, counted, number } from "./controls.js";
import { fill, html } from "./dom.js";
import { drawFigure } from "./figures.js";
import { memberList, memberPicker } from "./members.js";
import { awaited } from "./pending.js";
import { saved } from "./saved.js";
import { scroller } from "./scroller.js";
import { Signal, turns, watch } from "./signals.js";
import { inspect } from "./solid/inspector.js";
import { Position } from "./table/position.js";
import { table } from "./table/table.js";
import { Task } from "./task.js";
import { placard, withPuzzle } from "./waiting.js";

const FIRST_FEW = 12;
const MOST_FOUND = 120_000;
/** @type {Record<string, string>} */
const VERDICTS = { locked: "does not come apart by sliding", undecided: "not decided" };
const size = saved("figure-size", 140);
const letters = saved("letters", true);
const narrow = matchMedia("(width < 900px)"); // as in browse.css

/** @param {Kit} kit @param {Signal<LaidPiece[]>} laid @param {AbortSignal} life */
function filterTable(kit, laid, life) {
  const position = new Position(kit, laid.value);
  const clear = button({ click: () => position.lift(...position.laid.value) }, "Clear");
  const update = () => {
    clear.disabled = !position.played.length;
    if (position.played.length || laid.value.length) laid.value = position.played;
  };
  watch([position.laid], update, life);
  return table(position, life, { buttons: [clear] });
}

/** In a narrow window it is folded, to leave room for the solutions. @param {Source} source @param {Signal<LaidPiece[]>} laid @param {AbortSignal} life */
function filter(source, laid, life) {
  /** @type {Task<Kit>} */
  const task = new Task(life);
  task.start((reporter) => call("kit", { source }, reporter));
  const wording = { doing: "Laying out the pieces…", failed: "No filter" };
  const element = html(
    "details",
    { class: "filter", open: !narrow.matches },
    html("summary", {}, "Filter by a placed piece"),
    awaited(task, wording, (kit, own) => filterTable(kit, laid, own), life),
  );
  const fit = () => {
    element.open = !narrow.matches || laid.value.length > 0;
  };
  narrow.addEventListener("change", fit, { signal: life });
  return element;
}

/** @param {number} total @param {(index: number) => void} goTo */
function numberField(total, goTo) {
  const box = html("input", { type: "number", min: 1, max: total, required: true });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    goTo(box.valueAsNumber - 1);
  };
  return html("form", { class: "row", submit }, html("label", { class: "row" }, "Go to", box));
}

/** @param {Source} source @param {Signal<LaidPiece[]>} laid @param {AbortSignal} life */
function list(source, laid, life) {
  const [heading, tools] = [html("h1", { role: "status" }), html("div", { class: "row" })];
  /** The question that was asked, and its answer. @type {Task<[ListRequest, SolutionPage]>} */
  const task = new Task(life);
  const note = html("p", { class: "muted note" });
  let few = FIRST_FEW;

  function load() {
    const limit = listed.value ? null : few;
    const request = { source, limit, laid: laid.value, start: 0, count: 0 };
    fill(heading);
    fill(tools);
    fill(note);
    task.start(async (reporter) => [request, await call("solutions", request, reporter)]);
  }

  /** The count has ended. Figures that the user has asked for stay, until they ask for all. */
  function numbersArrived() {
    if (few === FIRST_FEW) load();
    else fill(tools, button({ click: load }, "Show all, with numbers"));
  }

  function findMore() {
    few *= 10;
    load();
  }

  /** @param {[ListRequest, SolutionPage]} answered @param {AbortSignal} own */
  function figures([request, { scene, total, complete }], own) {
    const grid = scroller(
      {
        total,
        size,
        aspect: scene.box[2] / scene.box[3],
        gap: scene.layered ? 64 : 22,
        fetch: async (start, count, reporter) => {
          const page = await call("solutions", { ...request, start, count }, reporter);
          return page.solutions.map((each, index) => ({ ...each, start: start + index }));
        },
        draw: ({ number: which, view, tiles, verdict, start }) => {
          const drawn = drawFigure({ scene, tiles, solid: null });
          const title = complete ? `Assembly ${which}` : "An assembly";
          const click = () =>
            inspect(title, (reporter) => call("assembly", { ...request, start }, reporter));
          return html(
            "figure",
            { class: verdict },
            scene.layered ? button({ class: "plain", "aria-label": title, click }, drawn) : drawn,
            html(
              "figcaption",
              {},
              complete && html("b", {}, which),
              view && ` ${view}`,
              verdict && html("span", {}, ` · ${VERDICTS[verdict]}`),
            ),
          );
        },
      },
      own,
    );
    const filtered = request.laid.length > 0;
    const found = complete
      ? solutionsCounted(total, scene.layered)
      : `The first ${number(total)} found`;
    heading.textContent = filtered ? `${counted(total, "way")} to finish this` : found;
    if (source.member) heading.prepend(`${source.member.replace(/^\d+$/, "Board $&")}: `);
    const verdicts = answer.value.result?.verdicts ?? "";
    note.textContent =
      scene.layered && total ? `${verdicts} Pick one to turn it and take it apart.` : "";
    fill(
      tools,
      complete && !filtered && total > 1 && numberField(total, grid.goTo),
      !complete && few < MOST_FOUND && button({ click: findMore }, "Find more"),
    );
    const advice = filtered
      ? "Move a piece, or take one off the board."
      : capitalised(answer.value.result?.reason ?? "every way to lay the pieces was tried.");
    return total ? grid.element : placard(`No solution${searchedPart()}`, html("p", {}, advice));
  }

  watch([laid], load, life);
  listed.addEventListener("change", () => listed.value && numbersArrived(), { signal: life });
  const body = awaited(task, { doing: "Finding the solutions…", failed: "No list" }, figures, life);
  watch([letters], () => body.classList.toggle("unlettered", !letters.value), life);
  const slider = html("input", { type: "range", min: 80, max: 400, value: size.value });
  slider.addEventListener("input", () => {
    size.value = slider.valueAsNumber;
  });
  const lettering = checkbox("letters", "Letters", letters.value, (on) => {
    letters.value = on;
  });
  const sizing = html("label", { class: "row" }, "Size", slider);
  return html(
    "div",
    { class: "holder" },
    html("div", { class: "bar" }, heading, tools, sizing, lettering, note),
    body,
  );
}

/** @param {AbortSignal} life */
export function browseScreen(life) {
  const side = html("div", { class: "filtering" });
  const main = withPuzzle((source, own) => {
    const laid = new Signal(/** @type {LaidPiece[]} */ ([]));
    const nextFilter = turns(own);
    watch([listed], () => fill(side, listed.value && filter(source, laid, nextFilter())), own);
    return list(source, laid, own);
  }, life);
  return html(
    "div",
    { class: "browse" },
    html("aside", {}, memberPicker(life), side, memberList(life)),
    main,
  );
}
