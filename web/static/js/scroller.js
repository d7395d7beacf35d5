// A grid of any number of figures, of which only those in view are fetched and drawn.

import { button, capitalised, remark } from "./controls.js";
import { fill, html } from "./dom.js";
import { Task } from "./task.js";

const BATCH = 120;
const MOST_BATCHES = 20;
const ROW_GAP = 22;
const CAPTION = 24;
const TALLEST = 8_000_000; // pixels; browsers cut taller elements short

/**
 * @template Item
 * @param {object} of
 * @param {number} of.total
 * @param {number} of.aspect A figure's width over its height.
 * @param {number} of.gap Between columns.
 * @param {import("./signals.js").Signal<number>} of.size The side of a square of a figure's area.
 * @param {(start: number, count: number, reporter: import("./task.js").Reporter) => Promise<Item[]>} of.fetch
 * @param {(item: Item) => HTMLElement} of.draw
 * @param {AbortSignal} life
 */
export function scroller({ total, aspect, gap, size, fetch, draw }, life) {
  const content = html("div", { role: "list" });
  const element = html(
    "div",
    { class: "scroller", tabindex: 0, "aria-label": "Solutions" },
    content,
  );
  /** @type {Map<number, Item[]>} */
  const batches = new Map();
  /** @type {Map<number, HTMLElement>} */
  const drawn = new Map();
  /** @type {Task<[number, Item[]]>} */
  const fetching = new Task(life);
  const failure = html("div", { class: "failure", role: "alert" });
  let [columns, width, height, marked] = [1, 0, 0, -1];

  /** One request at a time, so that a fast scroll doesn't queue up all that it passes. @param {number} batch */
  function request(batch) {
    if (fetching.value.state !== "idle") return;
    fetching.start(async (reporter) => [batch, await fetch(batch * BATCH, BATCH, reporter)]);
  }

  /** After a failure, the next scroll or the button tries again. */
  function received() {
    const { result, message } = fetching.value;
    const again = button({ click: retry }, "Try again");
    fill(failure, message && [remark("no", capitalised(message)), again]);
    if (!result) return;
    batches.set(...result);
    if (batches.size > MOST_BATCHES) batches.delete([...batches.keys()][0]);
    retry();
  }

  function retry() {
    if (!fetching.running) fetching.clear();
    update();
  }

  function update() {
    if (!height) return;
    const first = Math.max(0, Math.floor(element.scrollTop / height) - 1) * columns;
    const end = Math.min(total, first + (Math.ceil(element.clientHeight / height) + 3) * columns);
    for (const [index, cell] of drawn) {
      if (index >= first && index < end) continue;
      cell.remove();
      drawn.delete(index);
    }
    for (let index = first; index < end; index++) {
      const item = batches.get(Math.floor(index / BATCH))?.[index % BATCH];
      if (!item) request(Math.floor(index / BATCH));
      else if (!drawn.has(index)) place(index, draw(item));
    }
  }

  /** @param {number} index @param {HTMLElement} cell */
  function place(index, cell) {
    cell.role = "listitem";
    cell.classList.toggle("marked", index === marked);
    Object.assign(cell.style, {
      left: `${(index % columns) * width}px`,
      top: `${Math.floor(index / columns) * height}px`,
      width: `${width - gap}px`,
      height: `${height - ROW_GAP}px`,
    });
    drawn.set(index, cell);
    content.append(cell);
  }

  /** @param {number} index The figure to bring to the top. */
  function arrange(index) {
    const room = content.clientWidth + gap;
    const side = size.value * (total <= 4 ? 2.2 : total <= 16 ? 1.4 : 1);
    columns = Math.max(1, Math.round(room / (side * Math.sqrt(aspect) + gap)));
    do {
      width = room / columns;
      height = (width - gap) / aspect + CAPTION + ROW_GAP;
    } while ((total / columns) * height > TALLEST && ++columns);
    content.style.height = `${Math.ceil(total / columns) * height}px`;
    element.scrollTop = Math.floor(index / columns) * height;
    drawn.clear();
    fill(content);
    update();
  }

  const rearrange = () => arrange(height ? Math.round(element.scrollTop / height) * columns : 0);
  const observer = new ResizeObserver(rearrange);
  observer.observe(element);
  life.addEventListener("abort", () => observer.disconnect());
  size.addEventListener("change", rearrange, { signal: life });
  element.addEventListener("scroll", retry);
  fetching.addEventListener("change", received);
  /** @param {number} index */
  const goTo = (index) => {
    marked = index;
    arrange(index);
  };
  return { element: html("div", { class: "holder" }, failure, element), goTo };
}
