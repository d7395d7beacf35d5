// A solid that can be turned with the mouse, a finger or the arrow keys.

import { fill, html } from "../dom.js";
import { ARROWS } from "../points.js";
import { Signal, watch } from "../signals.js";

/** @typedef {Pick<Solid, "steps" | "balls" | "parts" | "moves">} Model */

const KEY_TURN = Math.PI / 12;

/**
 * @param {Signal<Model | null>} model
 * @param {AbortSignal} life
 * @param {Signal<import("./poses.js").Pose>} [pose]
 */
export function solidView(model, life, pose = new Signal({ pull: 0, step: 0 })) {
  const label = "The solid. Drag it, or press the arrow keys, to turn it.";
  const canvas = html("canvas", { tabindex: 0, role: "application", "aria-label": label });
  const element = html("div", { class: "turnable", "aria-busy": true }, canvas);
  /** @type {Signal<Point>} */
  const angles = new Signal([-0.62, 0.5]);
  /** @param {number} across @param {number} down */
  const turn = (across, down) => {
    const [yaw, pitch] = angles.value;
    angles.value = [yaw + across, Math.max(-Math.PI / 2, Math.min(Math.PI / 2, pitch + down))];
  };
  /** @type {PointerEvent | null} */
  let last = null;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    last = event;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!last || !event.isPrimary) return;
    const rate = Math.PI / Math.max(200, Math.min(canvas.clientWidth, canvas.clientHeight));
    turn((event.clientX - last.clientX) * rate, (event.clientY - last.clientY) * rate);
    last = event;
  });
  canvas.addEventListener("lostpointercapture", () => {
    last = null;
  });
  canvas.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    turn(direction[0] * KEY_TURN, direction[1] * KEY_TURN);
  });

  /** @param {typeof import("./render.js")} drawing */
  function start({ Sculpture }) {
    if (life.aborted) return;
    /** @type {import("./render.js").Sculpture | null} */
    let sculpture = null;
    let frame = 0;
    const draw = () => {
      if (sculpture?.model !== model.value) {
        sculpture?.dispose();
        sculpture = model.value?.parts.length ? new Sculpture(model.value) : null;
      }
      canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
      canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
      if (canvas.width && canvas.height) sculpture?.draw(canvas, pose.value, angles.value);
      element.ariaBusy = "false";
    };
    const redraw = () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(draw);
    };
    const observer = new ResizeObserver(redraw);
    observer.observe(canvas);
    watch([model, pose, angles], redraw, life);
    life.addEventListener("abort", () => {
      cancelAnimationFrame(frame);
      observer.disconnect();
      sculpture?.dispose();
    });
  }
  import("./render.js").then(start, () => {
    element.ariaBusy = "false";
    fill(element, html("p", { class: "muted" }, "This view needs WebGL, and the server."));
  });
  return element;
}
