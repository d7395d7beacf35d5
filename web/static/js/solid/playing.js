// The pieces that are laid in a game, as a solid.

import { call } from "../api.js";
import { Signal, watch } from "../signals.js";
import { inspect, openableView } from "./inspector.js";

/** @param {Source} source @param {import("../table/position.js").Position} position @param {AbortSignal} life */
export function playedSolid(source, position, life) {
  const { pieces, moves, fixed } = position.kit;
  const lattice = pieces[0].solid;
  if (!lattice) return null;
  const room = [...new Set(moves.flatMap((move) => move.shape))];
  /** @type {Signal<import("./view.js").Model | null>} */
  const model = new Signal(null);
  const lying = () => [...position.given, ...position.laid.value];
  const follow = () => {
    const parts = lying().map(({ piece, shape }) => {
      const { fill, letter } = pieces[piece];
      return { cells: shape, fill, letter, marks: {} };
    });
    const taken = new Set(parts.flatMap((part) => part.cells));
    const cells = room.filter((key) => !taken.has(key));
    if (cells.length) parts.push({ cells, fill: "", letter: "", marks: {} });
    model.value = { ...lattice, parts, moves: [] };
  };
  const open = () => {
    const laid = lying()
      .slice(fixed.length)
      .map(({ piece, shape, way }) => ({ piece, shape, way }));
    const now = model.value;
    inspect("Your pieces", async (own) => (await call("built", { source, laid }, own)) ?? now);
  };
  watch([position.laid], follow, life);
  return openableView(model, open, life);
}
