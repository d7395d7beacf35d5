// Boards and pieces as SVG. All their geometry comes from the server.

import { svg } from "./dom.js";

/** @param {string} text @param {Point} at @param {number} unit @param {string} kind */
export function words(text, [x, y], unit, kind) {
  // Browsers round tiny font sizes, so the text is set large and scaled down.
  const scale = (unit * Math.min(0.44, 1.25 / [...text].length)) / 16;
  return svg("text", { class: kind, transform: `translate(${x} ${y}) scale(${scale})` }, text);
}

/** Whether letters on this colour must be white. @param {string} fill As "#rrggbb". */
function isDark(fill) {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(fill.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 110;
}

/** @param {string} text @param {Point} at @param {number} unit @param {string} fill */
export function letter(text, at, unit, fill) {
  return words(text, at, unit, isDark(fill) ? "letter light" : "letter");
}

/** @param {TileMark} mark */
export function drawMark({ path, fill, outlined, picture, matrix }) {
  if (!picture) return svg("path", { class: outlined ? "mark outlined" : "mark", d: path, fill });
  const place = { width: 1, height: 1, transform: `matrix(${matrix?.join(" ")})` };
  return svg("image", { href: picture, preserveAspectRatio: "none", ...place });
}

/** @param {Tile} tile @param {number} unit @param {import("./dom.js").Attributes} [attributes] */
export function drawTile(tile, unit, attributes = {}) {
  const { fill, marks = [] } = tile;
  const spots = tile.letter === "" ? [] : tile.spots;
  // Among marks, a letter is small and stands on a dot of its piece's colour.
  const size = marks.length > 0 ? unit * 0.42 : unit;
  return svg(
    "g",
    { class: "tile", transform: `translate(${tile.at.join(" ")})`, ...attributes },
    svg("path", { d: tile.path, fill }),
    marks.map(drawMark),
    marks.length > 0 && svg("path", { class: "over-marks", d: tile.path }),
    marks.length > 0 && spots.map(([cx, cy]) => svg("circle", { cx, cy, r: size / 3, fill })),
    spots.map((spot) => letter(tile.letter, spot, size, fill)),
  );
}

/** @param {Scene} scene */
export function drawBoard(scene) {
  return svg(
    "g",
    {},
    svg("path", { class: "board", d: scene.outline }),
    scene.marks?.map(drawMark),
    svg("path", { class: "lines", d: scene.lines }),
    scene.open !== "" && svg("path", { class: "open", d: scene.open }),
    scene.labels.map(({ text, at }) => words(text, at, scene.unit, "label")),
    scene.captions?.map(({ text, at, size }) => {
      const transform = `translate(${at.join(" ")}) scale(${size / 16})`;
      return svg("text", { class: "caption", transform }, text);
    }),
  );
}

/** @param {Box} box @param {number} margin */
export function viewBox([left, top, width, height], margin) {
  return [left - margin, top - margin, width + 2 * margin, height + 2 * margin].join(" ");
}

/** @param {Solid} solid @param {number} [least] The least width to show, so that small ones look small. */
export function drawSolid({ box, marks }, least = 0) {
  const margin = Math.max(0, least - Math.max(box[2], box[3])) / 2;
  return svg(
    "svg",
    { class: "figure solid", viewBox: viewBox(box, margin), "aria-hidden": true },
    marks.map(({ path, fill, stroke, width }) =>
      svg("path", { d: path, fill: fill ?? "none", stroke, "stroke-width": width }),
    ),
  );
}

/** In perspective, if it is a solid. @param {DrawnFigure} figure */
export function drawPicture(figure) {
  return figure.solid ? drawSolid(figure.solid, 3) : drawFigure(figure);
}

/** @param {DrawnFigure} figure @param {string} [label] For screen readers, which otherwise skip it. */
export function drawFigure({ scene, tiles }, label) {
  return svg(
    "svg",
    {
      class: "figure",
      viewBox: viewBox(scene.box, 0),
      ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": true }),
    },
    drawBoard(scene),
    tiles.map((tile) => drawTile(tile, scene.unit)),
    svg("path", { class: "frame", d: scene.outline }),
  );
}
