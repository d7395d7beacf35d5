// The pieces that are laid in a game, as a solid.

import { call } from "../api.js";
import { Signal, watch } from "../signals.js";
import { inspect, openableView } from "./inspector.js";

/** The colour of each marked cell, by its key. @param {Sites} cells @param {string[]} colours */
function marksOn(cells, colours) {
  return Object.fromEntries(colours.flatMap((colour, at) => (colour ? [[cells[at], colour]] : [])));
}

/** @param {Source} source @param {import("../table/position.js").Position} position @param {AbortSignal} life */
export function playedSolid(source, position, life) {
  const { pieces, moves, fixed, badges } = position.kit;
  const lattice = pieces[0].solid;
  if (!lattice) return null;
  const room = [...new Set(moves.flatMap((move) => move.shape))];
  /** @type {Signal<import("./view.js").Model | null>} */
  const model = new Signal(null);
  const lying = () => [...position.given, ...position.laid.value];
  const follow = () => {
    const parts = lying().map(({ piece, shape, glyph }) => {
      const own = pieces[piece];
      const marks = marksOn(shape, position.kit.glyphs[glyph].badges);
      return { cells: shape, fill: own.fill, letter: own.letter, marks };
    });
    const taken = new Set(parts.flatMap((part) => part.cells));
    const cells = room.filter((key) => !taken.has(key));
    const marks = Object.fromEntries(Object.entries(badges).filter(([key]) => !taken.has(key)));
    if (cells.length) parts.push({ cells, fill: "", letter: "", marks });
    model.value = { ...lattice, parts, moves: [] };
  };
  /** Null unless the pieces make a whole assembly. @param {Partial<import("../task.js").Reporter>} reporter */
  const built = (reporter) => {
    const own = lying().slice(fixed.length);
    const laid = own.map(({ piece, shape, way }) => ({ piece, shape, way }));
    return call("built", { source, laid }, reporter);
  };
  const open = () => inspect("Your pieces", async (own) => (await built(own)) ?? model.value);
  watch([position.laid], follow, life);
  return openableView(model, open, life);
}
