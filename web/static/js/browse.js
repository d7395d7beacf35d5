// Every solution, to scroll through, go to by number, or filter by placed pieces.

import { answer, listed } from "./answers.js";
import { call } from "./api.js";
import { button, capitalised, checkbox, counted, meter, number } from "./controls.js";
import { fill, html } from "./dom.js";
import { drawFigure } from "./figures.js";
import { memberList } from "./members.js";
import { attempt } from "./notices.js";
import { saved } from "./saved.js";
import { scroller } from "./scroller.js";
import { Signal, turns, watch } from "./signals.js";
import { Position } from "./table/position.js";
import { table } from "./table/table.js";
import { placard, withPuzzle } from "./waiting.js";

const FIRST_FEW = 12;
const MOST_FOUND = 120_000;
const size = saved("figure-size", 140);
const letters = saved("letters", true);

/** @param {Source} source @param {Signal<Laid[]>} laid @param {AbortSignal} life */
function filter(source, laid, life) {
  const element = html("section", { class: "filter" });
  attempt(async () => {
    const kit = await call("kit", { source, listed: true }, { signal: life });
    const position = new Position(kit, []);
    const clear = button(
      { class: "plain", click: () => position.lift(...position.laid.value) },
      "Clear",
    );
    const update = () => {
      clear.hidden = !position.played.length;
      if (position.played.length || laid.value.length) laid.value = position.played;
    };
    watch([position.laid], update, life);
    fill(
      element,
      html("div", { class: "heading" }, html("h2", {}, "Filter by a placed piece"), clear),
      table(position, life),
    );
  });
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

/** @param {Source} source @param {Signal<Laid[]>} laid @param {AbortSignal} life */
function list(source, laid, life) {
  const [heading, tools, body] = [
    html("h1", { role: "status" }),
    html("div", { class: "row" }),
    html("div", { class: "holder" }),
  ];
  const few = new Signal(FIRST_FEW);
  const nextTurn = turns(life);
  /** @param {string} message */
  const fail = (message) => {
    const again = button({ click: () => attempt(load, fail) }, "Search again");
    fill(body, placard("No list", html("p", {}, message), again));
  };

  async function load() {
    const signal = nextTurn();
    const busy = meter(() => {
      nextTurn();
      fail("The search was stopped.");
    });
    busy.show("Finding the solutions…");
    fill(body, html("div", { class: "placard" }, busy.element));
    const request = { source, limit: listed.value ? null : few.value, laid: laid.value };
    const progress = (/** @type {JobProgress} */ now) => busy.show("Finding the solutions…", now);
    const { scene, total, complete } = await call(
      "solutions",
      { ...request, start: 0, count: 0 },
      { signal, progress },
    );
    const grid = scroller(
      {
        total,
        size,
        aspect: scene.box[2] / scene.box[3],
        gap: scene.layered ? 64 : 22,
        fetch: async (start, count) =>
          (await call("solutions", { ...request, start, count }, { signal })).solutions,
        draw: ({ number: which, view, tiles }) =>
          html(
            "figure",
            {},
            drawFigure({ scene, tiles, solid: null }),
            html("figcaption", {}, complete && html("b", {}, which), view && ` ${view}`),
          ),
      },
      signal,
    );
    const filtered = laid.value.length > 0;
    if (filtered) heading.textContent = `${counted(total, "way")} to finish this`;
    else
      heading.textContent = complete
        ? counted(total, "solution")
        : `The first ${number(total)} found`;
    if (source.member) heading.prepend(`${source.member.replace(/^\d+$/, "Member $&")}: `);
    const more = () => {
      few.value *= 10;
    };
    fill(
      tools,
      complete && !filtered && total > 1 && numberField(total, grid.goTo),
      !complete && few.value < MOST_FOUND && button({ click: more }, "Find more"),
    );
    const advice = filtered
      ? "Move a piece, or take one off the board."
      : capitalised(answer.value.result?.reason ?? "every way to lay the pieces was tried.");
    fill(body, total ? grid.element : placard("No solution", html("p", {}, advice)));
  }

  watch([listed, laid, few], () => attempt(load, fail), life);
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
    html("div", { class: "bar" }, heading, tools, sizing, lettering),
    body,
  );
}

/** @param {AbortSignal} life */
export function browseScreen(life) {
  const side = html("div");
  const main = withPuzzle((source, own) => {
    const laid = new Signal(/** @type {Laid[]} */ ([]));
    const nextFilter = turns(own);
    watch([listed], () => fill(side, listed.value && filter(source, laid, nextFilter())), own);
    return list(source, laid, own);
  }, life);
  return html("div", { class: "browse" }, html("aside", {}, side, memberList(life)), main);
}
