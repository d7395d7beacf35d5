// Laying the pieces that belong on the board in every solution.

import { call } from "../api.js";
import { remark } from "../controls.js";
import { fill, html } from "../dom.js";
import { drawing, edit } from "../editing.js";
import { attempt } from "../notices.js";
import { turns, watch } from "../signals.js";
import { Position } from "../table/position.js";
import { table } from "../table/table.js";
import { draft, target } from "./state.js";

/** @param {AbortSignal} life */
export function fixing(life) {
  const element = html("div", { class: "stage" });
  const nextTurn = turns(life);
  let ownEdit = false;

  async function setUp() {
    if (ownEdit || !draft.value) return;
    const [signal, now] = [nextTurn(), draft.value];
    const kit = await call("fixing", { draft: now, board: target.value.index }, { signal });
    const position = new Position(kit, now.fixed);
    position.laid.addEventListener("change", () => {
      ownEdit = true;
      edit((next) => {
        next.fixed = position.played;
      });
      ownEdit = false;
    });
    fill(element, table(position, signal));
  }

  watch([drawing], () => element.toggleAttribute("inert", drawing.value?.draft === null), life);
  watch([draft], () => attempt(setUp, (message) => fill(element, remark("no", message))), life);
  return element;
}
