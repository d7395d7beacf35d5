// What is known so far: the areas, a first solution, and the count or why there is none.

import { answer, family, searchedPart, solutionsCounted } from "../answers.js";
import { button, capitalised, meter, number, remark } from "../controls.js";
import { fill, html } from "../dom.js";
import { drawing } from "../editing.js";
import { drawFigure } from "../figures.js";
import { familySummary, memberPicker } from "../members.js";
import { Signal, watch } from "../signals.js";
import { inspect, openableView } from "../solid/inspector.js";

/** @param {SolutionCount} tally */
function describeTally({ distinct, total, reason, apart, verdicts }) {
  if (!distinct) {
    const why = reason ?? "every way to lay the pieces was tried.";
    return [
      html("p", { class: "headline" }, `No solution${searchedPart()}`),
      remark("no", capitalised(why)),
    ];
  }
  const views =
    total > distinct
      ? `${number(total)} with turned and mirrored copies`
      : "No two are turned or mirrored copies";
  return [
    html(
      "p",
      { class: "headline" },
      html("a", { href: "#browse" }, solutionsCounted(distinct, Boolean(verdicts))),
    ),
    ...(verdicts ? [remark(apart ? "yes" : apart === 0 ? "no" : "hint", verdicts)] : []),
    html("p", { class: "muted" }, views),
  ];
}

/**
 * @template Result
 * @param {import("../task.js").Task<Result, any>} search
 * @param {string} doing
 * @param {(result: Result) => Element[]} describe
 * @param {AbortSignal} life
 */
function searchView(search, doing, describe, life) {
  const element = html("div", { class: "search", role: "status" });
  const busy = meter(() => search.stop());
  const show = () => {
    const { state, progress, result, message } = search.value;
    const retry = button({ click: () => search.again() }, "Count again");
    busy.show(doing, progress);
    element.ariaBusy = String(state === "running");
    if (state === "running" && busy.element.isConnected) return;
    fill(
      element,
      state === "running" && busy.element,
      state === "stopped" && html("div", { class: "heading" }, "The search was stopped.", retry),
      state === "failed" && [remark("no", capitalised(message ?? "")), retry],
      result && describe(result),
    );
  };
  watch([search], show, life);
  return element;
}

/** @param {AbortSignal} life */
export function answerPanel(life) {
  const [areas, picture] = [
    html("span", { class: "muted areas" }),
    html("div", { class: "picture" }),
  ];
  /** @type {unknown} */
  let shown;
  /** @type {Signal<import("../solid/view.js").Model | null>} */
  const solid = new Signal(null);
  /** It is made once, and so keeps its angle from one answer to the next. @type {Element | undefined} */
  let view;
  const open = () => inspect("An assembly", async () => solid.value);
  const show = () => {
    const { areas: sizes, problem, draft } = drawing.value ?? {};
    const first = answer.value.early;
    areas.textContent = sizes ? `${sizes.board} · pieces cover ${sizes.pieces}` : "";
    if ((first ?? problem) === shown) return;
    shown = first ?? problem;
    const why = draft && problem?.line === null ? problem.message : "The file has a mistake.";
    solid.value = first?.solid ?? null;
    if (solid.value) view ??= openableView(solid, open, life);
    fill(
      picture,
      solid.value && view,
      first && drawFigure(first, "A solution"),
      problem && remark(draft ? "hint" : "warning", capitalised(why)),
    );
  };
  watch([drawing, answer], show, life);
  const element = html(
    "section",
    { class: "answer", "aria-label": "Answer" },
    html("div", { class: "heading" }, html("h2", {}, "Answer"), areas),
    memberPicker(life),
    picture,
    searchView(answer, "Counting…", describeTally, life),
    searchView(family, "Counting the family…", familySummary, life),
  );
  // It keeps its height until the next answer is whole, so what lies below it stays in place.
  let height = 0;
  const hold = () => {
    const waits = !drawing.value || answer.running || family.running;
    element.style.minHeight = waits ? `${height}px` : "";
  };
  const observer = new ResizeObserver(() => {
    height = element.offsetHeight;
  });
  observer.observe(element);
  life.addEventListener("abort", () => observer.disconnect());
  watch([drawing, answer, family], hold, life);
  return element;
}
