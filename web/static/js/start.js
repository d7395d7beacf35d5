// The first screen: the user's library, blank grids, and the bundled puzzles.

import { call } from "./api.js";
import { button, capitalised, filePicker } from "./controls.js";
import { fill, html } from "./dom.js";
import { openNew, version } from "./editing.js";
import { drawPicture } from "./figures.js";
import { grids } from "./grids.js";
import { myLibrary } from "./librarycards.js";
import { attempt } from "./notices.js";
import { openFiles } from "./opening.js";
import { watch } from "./signals.js";

/** @param {string} name @param {() => Promise<string | PuzzleDraft>} content */
function begin(name, content) {
  attempt(async () => {
    await openNew(name, await content());
    location.hash = "draw";
  });
}

/** @param {GridInfo} grid */
function blankCard({ name, figure }) {
  const click = () => begin("my-puzzle", () => call("blank", { grid: name }));
  return button({ class: "card", click }, drawPicture(figure), capitalised(name));
}

/** @param {AbortSignal} life */
function gallery(life) {
  const element = html("div", { class: "gallery" });
  /** @type {Map<string, Element>} */
  const pictures = new Map();
  /** The cards come empty first, and then again, one by one, with a solution. @param {Card} card */
  const show = ({ name, title, note, figure }) => {
    let picture = pictures.get(name);
    if (!picture) {
      picture = html("span", { class: "picture" });
      pictures.set(name, picture);
      const click = () => begin(name, () => call("bundled", { name }));
      const caption = [
        html("strong", {}, title.replaceAll(" × ", "\u00a0×\u00a0")),
        html("span", { class: "muted" }, note),
      ];
      element.append(button({ class: "card", click }, picture, ...caption));
    }
    fill(picture, drawPicture(figure));
  };
  attempt(() => call("gallery", {}, { signal: life, early: (cards) => cards.forEach(show) }));
  return element;
}

/** @param {AbortSignal} life */
export function startScreen(life) {
  const blanks = html("div", { class: "blanks" });
  attempt(async () => fill(blanks, (await grids()).map(blankCard)));
  const resume = html("a", { class: "button primary", href: "#draw" });
  const show = () => {
    resume.hidden = !version.value;
    resume.textContent = `Go on with ${version.value?.draft?.title || version.value?.name}`;
  };
  watch([version], show, life);
  return html(
    "div",
    { class: "start" },
    html(
      "section",
      { class: "welcome" },
      html(
        "div",
        {},
        html("h1", {}, "Draw a puzzle, see it solved, print it"),
        html("p", {}, "Every solution of a tiling puzzle, as booklets, laser kits and 3D models."),
        resume,
      ),
      html(
        "div",
        { class: "drop" },
        html("strong", {}, "Open a file, or drop it anywhere"),
        html("span", { class: "muted" }, "A puzzle, a catalog, a BurrTools file or a book"),
        filePicker("Choose a file", openFiles),
      ),
    ),
    myLibrary(life),
    html("section", {}, html("h2", {}, "Start from a blank grid"), blanks),
    html("section", {}, html("h2", {}, "Start from a puzzle"), gallery(life)),
  );
}
