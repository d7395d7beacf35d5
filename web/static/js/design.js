// The Design screen: a goal, what may change, and the puzzles that were found.

import { call } from "./api.js";
import { button, capitalised, field, filePicker, meter, remark, select } from "./controls.js";
import { fill, html, patch } from "./dom.js";
import { opened, openNew, version } from "./editing.js";
import { drawPicture } from "./figures.js";
import { addFiles, files } from "./library.js";
import { control, fold } from "./make/fields.js";
import { attempt } from "./notices.js";
import { awaited } from "./pending.js";
import { savedWithPuzzle } from "./saved.js";
import { watch } from "./signals.js";
import { Task } from "./task.js";

const FOLDED = ["top", "seconds", "steps", "seed", "apart", "anyway"];
const USUAL_PIECES = "9";

/** The options, and under "picture" the file to cut. @type {import("./signals.js").Signal<Record<string, Value>>} */
const chosen = savedWithPuzzle("design", {});
/** It outlasts the screen, so that one design can be tried and then another. @type {Task<DesignSheet, DesignSheet>} */
const search = new Task();

/** @param {string} name @param {Value | null} value */
function choose(name, value) {
  const { [name]: _, ...others } = chosen.value;
  chosen.value = value === null || value === "" ? others : { ...others, [name]: value };
}

const isCutting = () => chosen.value.vary === "cut";

/** The picture to cut, while it is in the library. */
function picture() {
  const file = String(chosen.value.picture ?? "");
  return isCutting() && files.value.some((each) => each.file === file) ? file : "";
}

/** The options that a cut adds. */
const cutOptions = () =>
  isCutting() ? ["cut", "sizes", ...(picture() ? ["cells", "grid"] : [])] : [];

function start() {
  const inForce = ["vary", "goal", ...cutOptions(), ...FOLDED];
  const given = Object.entries(chosen.value).filter(([name]) => inForce.includes(name));
  const options = { ...(isCutting() ? { cut: USUAL_PIECES } : {}), ...Object.fromEntries(given) };
  const request = { version: version.value, picture: picture(), options };
  search.start((reporter) => call("design", request, reporter));
}

/** @param {string[]} endings @param {() => void} changed */
function boardChoice(endings, changed) {
  const isPicture = (/** @type {string} */ file) =>
    endings.some((ending) => file.toLowerCase().endsWith(ending));
  const pictures = files.value.map((each) => each.file).filter(isPicture);
  const pick = (/** @type {string} */ file) => {
    choose("picture", file);
    changed();
  };
  const add = async (/** @type {File[]} */ added) => {
    await addFiles(added);
    // The library may have changed the name. Its latest file comes first.
    pick(files.value.map((each) => each.file).find(isPicture) ?? "");
  };
  const menu = select({ id: "board" }, [["", "The open puzzle's"], ...pictures], picture(), pick);
  return [field("Board", menu), filePicker("Add a picture", add)];
}

/** @param {DesignForm} form @param {AbortSignal} life */
function options({ fields, pictures }, life) {
  const element = html("div", { class: "options" });
  /** @param {string} name */
  const controlOf = (name) =>
    fields
      .filter((each) => each.name === name)
      .map((each) => (name === "cut" ? { ...each, default: USUAL_PIECES } : each))
      .map((each) =>
        control(each, name, chosen.value[name], (value) => {
          choose(name, value);
          if (name === "vary") rebuild();
        }),
      );
  const count = () => FOLDED.filter((name) => name in chosen.value).length;
  const rebuild = () =>
    fill(
      element,
      ["vary", "goal"].flatMap(controlOf),
      isCutting() ? boardChoice(pictures, rebuild) : [],
      cutOptions().flatMap(controlOf),
      fold("More options", false, count, FOLDED.flatMap(controlOf)),
    );
  watch([opened], rebuild, life);
  return element;
}

/** @param {string} heading @param {DesignCard[]} cards @param {string} name */
function gallery(heading, cards, name) {
  if (!cards.length) return null;
  const open = (/** @type {string} */ text) =>
    attempt(async () => {
      await openNew(name, text);
      location.hash = "draw";
    });
  const buttons = cards.map(({ title, note, figure, text }) =>
    button(
      { class: "card", click: () => open(text) },
      html("span", { class: "picture" }, drawPicture(figure)),
      html("strong", {}, title),
      html("span", { class: "muted" }, capitalised(note)),
    ),
  );
  return html("section", {}, html("h2", {}, heading), html("div", { class: "gallery" }, buttons));
}

/** @param {DesignSheet} sheet */
function findings({ name, headline, given, hopeless, remedies, best, misses }) {
  return [
    html("h1", { role: "status" }, headline),
    given !== "" && remark("warning", given),
    ...hopeless.map((line) => remark("no", `Ruled out: ${line}`)),
    gallery("Choose one to open it", best, name),
    gallery("Changes that help", remedies, name),
    gallery("The nearest misses", misses, name),
  ];
}

function introduction() {
  return [
    html("h1", {}, "Find a puzzle"),
    html(
      "p",
      { class: "muted" },
      "Say what may change in the open puzzle, and what you want of it. To choose from a pool, " +
        "make pieces optional in Draw. To cut new pieces, a board or a picture is enough.",
    ),
  ];
}

/** @param {AbortSignal} life */
function results(life) {
  const busy = meter(() => search.stop());
  const sheet = html("div", { class: "findings" });
  const element = html("div", { class: "found" }, busy.element, sheet);
  /** @type {unknown} */
  let shown;
  const show = () => {
    const { state, progress, early, result, message } = search.value;
    busy.element.hidden = state !== "running";
    busy.show("Searching…", progress);
    const latest = result ?? early;
    const now = message ?? latest ?? state;
    if (now === shown) return;
    shown = now;
    if (message) patch(sheet, remark("no", capitalised(message)));
    else if (latest) patch(sheet, findings(latest));
    else if (state === "stopped") patch(sheet, html("h1", {}, "Stopped before any was found."));
    else patch(sheet, state === "idle" && introduction());
  };
  watch([search], show, life);
  return element;
}

/** @param {AbortSignal} life */
export function designScreen(life) {
  /** @type {Task<DesignForm>} */
  const task = new Task(life);
  task.start((reporter) => call("designer", {}, reporter));
  /** @param {DesignForm} form @param {AbortSignal} own */
  const build = (form, own) => {
    const found = results(own);
    const click = () => {
      start();
      found.scrollIntoView({ block: "start" });
    };
    const go = button({ class: "primary", click }, "Find puzzles");
    return html("div", { class: "design" }, html("aside", {}, options(form, own), go), found);
  };
  return awaited(task, { doing: "Reading…", failed: "Design can't start" }, build, life);
}
