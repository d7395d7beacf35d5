// The result of an order: its real pages, its downloads and its command, or what went wrong.

import { family } from "../answers.js";
import { button, capitalised, icon, iconButton, meter, remark } from "../controls.js";
import { download, fill, html } from "../dom.js";
import { drawing } from "../editing.js";
import { attempt, notify } from "../notices.js";
import { watch } from "../signals.js";
import { noPuzzle, placard } from "../waiting.js";
import { fieldOf, reveal } from "./fields.js";
import { product } from "./orders.js";

/** @typedef {import("../task.js").Task<Made, FormNews>} Making */

/** @param {number} bytes */
function size(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/**
 * The page fetches the file itself, since a browser would not tell it of a failure.
 * @param {Download} file @param {Making} making @param {boolean} [primary]
 */
function link({ name, url, size: bytes }, making, primary = false) {
  const click = async (/** @type {Event} */ event) => {
    event.preventDefault();
    try {
      const response = await fetch(url);
      if (!response.ok) throw new Error(await response.text());
      download(new File([await response.blob()], name));
    } catch (error) {
      const cause =
        error instanceof TypeError ? "Is Tilefolio still running?" : "It is no longer kept.";
      notify(`${name} could not be downloaded. ${cause}`, {
        label: "Make again",
        run: () => making.again(),
      });
    }
  };
  const attributes = { href: url, download: name, click };
  if (!primary) return html("a", attributes, name);
  return html(
    "a",
    { class: "button primary", ...attributes },
    icon("download"),
    html("span", {}, name),
    html("small", {}, size(bytes)),
  );
}

/** @param {string} lead @param {Download[]} files @param {Making} making */
function links(lead, files, making) {
  return files.flatMap((file, index) => [index ? ", " : lead, link(file, making)]);
}

/** @param {Made} made @param {Making} making */
function commandLine({ command, inputs }, making) {
  const copy = () =>
    attempt(async () => {
      await navigator.clipboard.writeText(command);
      notify("The command was copied.");
    });
  return [
    html(
      "p",
      { class: "muted" },
      "The same from the command line.",
      links(" Save first: ", inputs, making),
    ),
    html(
      "div",
      { class: "row" },
      html("code", {}, command),
      iconButton("copy", "Copy the command", { click: copy }),
    ),
  ];
}

/** Until its picture has come, a page says so. @param {PagePreview} page @param {number} index @param {Making} making */
function page({ url, width, height }, index, making) {
  const note = html("span", { class: "loading" }, `Loading page ${index + 1}…`);
  const error = () => {
    fill(
      note,
      `Page ${index + 1} could not be shown.`,
      button({ click: () => making.again() }, "Make again"),
    );
  };
  const attributes = { loading: "lazy", src: url, width, height, alt: `Page ${index + 1}` };
  const image = html("img", { ...attributes, error, load: () => note.remove() });
  const element = html(
    "div",
    { class: "page" },
    html("a", { href: `${url}?large`, target: "_blank" }, image),
    note,
  );
  element.style.setProperty("--aspect", String(width / height));
  return element;
}

/** @param {Made} made @param {string[]} notes @param {Making} making */
function result({ pages, downloads, archive }, notes, making) {
  const lines = notes.map((note) => html("p", {}, note));
  if (archive) lines.unshift(html("p", {}, links("In the zip: ", downloads, making)));
  return html(
    "div",
    { class: "result" },
    html(
      "div",
      { class: pages.length <= 2 ? "pages few" : "pages" },
      pages.map((each, index) => page(each, index, making)),
    ),
    lines.length > 0 && html("div", { class: "notes muted" }, lines),
  );
}

/** @param {Making} making @param {Element} form @param {AbortSignal} life */
export function preview(making, form, life) {
  const head = html("div", { class: "bar", role: "status" });
  const [body, foot] = [html("div", { class: "sheets" }), html("div", { class: "command" })];
  const busy = meter(() => making.stop());
  const waiting = html("div", { class: "placard muted" }, "The preview is being made…");
  /** The product whose pages are in view. They stay, dimmed, while it is made again. */
  let pictured = "";

  /** @param {Made} made */
  function present(made) {
    const [gist, ...notes] = made.summary.split("\n");
    const warnings = (making.value.warnings ?? []).map(({ message }) =>
      remark("warning", capitalised(message)),
    );
    fill(
      head,
      html("strong", { class: "gist" }, gist),
      link(made.archive ?? made.downloads[0], making, true),
    );
    fill(body, warnings, result(made, notes, making));
    fill(foot, commandLine(made, making));
  }

  function explain() {
    const { message, early } = making.value;
    const text = capitalised(message ?? "Nothing was made.");
    const faulty = () => early?.blamed.map((key) => fieldOf(form, key)).find(Boolean);
    const mend = () => {
      const field = faulty();
      if (field) reveal(field);
    };
    const action = () =>
      faulty()
        ? button({ click: mend }, "Show the field")
        : button({ click: () => making.again() }, "Try again");
    // Where the preview is below the form, the bar stays in view and repeats the message.
    fill(head, html("div", { class: "fault" }, remark("no", text), action()));
    fill(body, placard(message ? "This can't be made" : "Stopped", html("p", {}, text), action()));
  }

  const show = () => {
    const { state, progress, result: made } = making.value;
    body.ariaBusy = String(state === "running");
    if (state === "running") {
      busy.show("Making…", progress);
      if (busy.element.parentNode !== head) fill(head, busy.element);
      if (pictured !== product.value && !waiting.isConnected) fill(body, waiting);
    } else if (made) present(made);
    else if (state === "idle") {
      fill(head);
      fill(body, noPuzzle());
    } else explain();
    if (!made) fill(foot);
    if (state !== "running") pictured = made ? product.value : "";
  };
  watch([making], show, life);
  watch([drawing, family], () => making.value.state === "idle" && show(), life);
  return html("div", { class: "preview" }, head, body, foot);
}
