// Choosing a member of a family.

import { chooseMember, family, members, searchedPart, source } from "./answers.js";
import {
  button,
  capitalised,
  counted,
  dialog,
  iconButton,
  number,
  remark,
  select,
} from "./controls.js";
import { fill, html, patch } from "./dom.js";
import { drawPicture } from "./figures.js";
import { Signal, watch } from "./signals.js";
import { monthGrids, yearStrip } from "./year.js";

const MOST_NAMED = 12;
/** @type {Record<string, string>} */
const NOUNS = { date: "date", boards: "board", convex: "board" };

/** What the user calls a member of this family. @param {FamilyOverview} family */
const nounOf = (family) => NOUNS[family.kind] ?? "choice";

/** @param {FamilyOverview} family @param {string} name */
const titleOf = (family, name) => (family.kind === "convex" ? `Board ${name}` : name);

/** @param {MemberCard} member */
function tally({ distinct }) {
  if (distinct === null) return "not counted yet";
  return distinct ? counted(distinct, "solution") : `no solution${searchedPart()}`;
}

/** The family's count, and the members that have no solution. @param {FamilyOverview} family */
export function familySummary(family) {
  const { members } = family;
  const sum = members.reduce((sum, each) => sum + (each.distinct ?? 0), 0);
  const none = members.filter((each) => !each.distinct).map((each) => titleOf(family, each.name));
  const all = `${counted(sum, "solution")} for ${counted(members.length, nounOf(family))}.`;
  const more = none.length - MOST_NAMED;
  const named = more > 1 ? [...none.slice(0, MOST_NAMED), `${number(more)} more`] : none;
  const unbroken = named.map((name) => name.replaceAll(" ", "\u00a0"));
  let rest = `${new Intl.ListFormat("en-GB").format(unbroken)} can't be solved${searchedPart()}.`;
  if (!none.length) rest = "All can be solved.";
  else if (none.length === members.length) rest = `None can be solved${searchedPart()}.`;
  else if (more > 1 && family.kind !== "date")
    rest = `${number(members.length - none.length)} of them can be solved${searchedPart()}.`;
  const summary = remark(none.length ? "warning" : "yes", `${all} ${rest}`);
  const click = () => openChooser();
  const attributes = { class: "year-button", "aria-label": "Show the year", click };
  return family.kind === "date" ? [summary, button(attributes, yearStrip(members))] : [summary];
}

/** @param {FamilyOverview} family @param {MemberCard[]} shown @param {string} chosen @param {(name: string) => void} choose */
function memberCards(family, shown, chosen, choose) {
  const cards = shown.map((member) =>
    button(
      {
        class: member.distinct === 0 ? "member unsolvable" : "member",
        "aria-pressed": member.name === chosen,
        click: () => choose(member.name),
      },
      member.figure && drawPicture(member.figure),
      html("strong", {}, titleOf(family, member.name)),
      html("span", { class: "muted" }, tally(member)),
    ),
  );
  return html("div", { class: "member-cards" }, cards);
}

/**
 * A row of buttons for the topics, and one for the difficulties.
 * @param {FamilyOverview} family @param {Signal<Record<string, string>>} picked
 */
function headingButtons(family, picked) {
  return Object.entries(family.headings).map(([key, lists]) => {
    const buttons = ["", ...Object.keys(lists)].map((word) => {
      const click = () => {
        picked.value = { ...picked.value, [key]: word };
      };
      const pressed = (picked.value[key] ?? "") === word;
      return button({ "aria-pressed": pressed, click }, capitalised(word || "all"));
    });
    const about = { role: "group", "aria-label": capitalised(key) };
    return html("div", { class: "segments headings", ...about }, buttons);
  });
}

/** A dialog with every member: a year for a calendar, and else pictures, the solvable first. */
function openChooser() {
  const first = members();
  if (!first) return;
  const [body, life] = [html("div", { class: "chooser-body" }), new AbortController()];
  const title = `Choose a ${nounOf(first).replace("choice", "puzzle")}`;
  const box = dialog({ title, kind: "chooser", closed: () => life.abort() }, body);
  /** @param {string} name */
  const choose = (name) => {
    chooseMember(name);
    box.close();
  };
  const now = first.members.find((each) => each.name === source.value?.member);
  const weekday = new Signal(now?.weekday ?? null);
  /** The chosen topic and difficulty. @type {Signal<Record<string, string>>} */
  const picked = new Signal({});
  // Counts that arrive later don't sort the cards again under the pointer.
  const rank = new Map(first.members.map((each) => [each.name, Number(each.distinct === 0)]));
  /** @param {FamilyOverview} family @param {string} chosen */
  const show = (family, chosen) => {
    if (family.kind === "date")
      return patch(body, monthGrids(family.members, chosen, weekday, choose));
    const sorted = family.members.toSorted(
      (a, b) => (rank.get(a.name) ?? 0) - (rank.get(b.name) ?? 0),
    );
    const lists = Object.entries(picked.value).map(([key, word]) => family.headings[key]?.[word]);
    const shown = sorted.filter(({ name }) => lists.every((own) => own?.includes(name) ?? true));
    patch(
      body,
      headingButtons(family, picked),
      memberCards(family, shown, chosen, choose),
      !shown.length && html("p", { class: "muted" }, "No board is both. Choose more widely."),
    );
  };
  watchMembers(body, show, life.signal);
  for (const each of [weekday, picked])
    each.addEventListener("change", () => show(members() ?? first, source.value?.member ?? ""));
  body.querySelector("[aria-pressed=true]:is(.member, .day)")?.scrollIntoView({ block: "center" });
}

/**
 * Call `show` when the members, their counts or the chosen one change, but not for mere progress.
 * @param {HTMLElement} element Is hidden unless the puzzle is a family.
 * @param {(family: FamilyOverview, chosen: string) => void} show
 * @param {AbortSignal} life
 */
function watchMembers(element, show, life) {
  /** @type {unknown[]} */
  let shown = [];
  const react = () => {
    const [all, chosen] = [members(), source.value?.member ?? ""];
    element.hidden = !all;
    if (all && (all !== shown[0] || chosen !== shown[1])) show(all, chosen);
    shown = [all, chosen];
  };
  watch([family, source], react, life);
  return element;
}

/** A row that steps through the members. @param {AbortSignal} life */
export function memberPicker(life) {
  const element = html("div", { class: "row picker" });
  /** @param {FamilyOverview} family @param {string} chosen */
  const show = (family, chosen) => {
    const { members, today, kind } = family;
    const [names, noun] = [members.map((each) => each.name), nounOf(family)];
    /** @type {[string, string][]} */
    const choices = members.map(({ name, distinct }) => [
      name,
      titleOf(family, name) + (distinct === 0 ? " (none)" : ""),
    ]);
    if (!chosen) choices.unshift(["", "…"]);
    /** @param {number} by */
    const step = (by) => () =>
      chooseMember(names[(names.indexOf(chosen) + by + names.length) % names.length]);
    patch(
      element,
      iconButton("left", `Previous ${noun}`, { id: "member-before", click: step(-1) }),
      select({ id: "member", "aria-label": capitalised(noun) }, choices, chosen, chooseMember),
      iconButton("right", `Next ${noun}`, { id: "member-after", click: step(1) }),
      iconButton(kind === "date" ? "calendar" : "gallery", `Show every ${noun}`, {
        id: "member-all",
        click: openChooser,
      }),
      today && button({ id: "member-today", click: () => chooseMember(today) }, "Today"),
    );
  };
  return watchMembers(element, show, life);
}

/** Every member with its count. It is one stop for the Tab key. @param {AbortSignal} life */
export function memberList(life) {
  const list = html("div", { class: "members", role: "group" });
  const heading = html("div", { class: "heading" });
  const element = html("section", { class: "family" }, heading, list);
  /** @type {MemberCard[]} */
  let built = [];
  /** @param {MemberCard} member @param {number} most */
  const row = ({ name, distinct, figure }, most) => {
    const bar = html("span", { class: "share" });
    bar.style.setProperty("--share", `${(100 * (distinct ?? 0)) / most}%`);
    return html(
      "label",
      { class: distinct === 0 ? "muted" : null },
      html("input", {
        type: "radio",
        name: "member",
        value: name,
        change: () => chooseMember(name),
      }),
      figure && drawPicture(figure),
      html("span", {}, name),
      bar,
      html(
        "span",
        { class: "count" },
        distinct === null ? "…" : distinct ? number(distinct) : "none",
      ),
    );
  };
  /** @param {FamilyOverview} family @param {string} chosen */
  const show = (family, chosen) => {
    const { members } = family;
    list.ariaLabel = `${capitalised(nounOf(family))}s`;
    const all = button(
      { click: openChooser },
      family.kind === "date" ? "Show the year" : "Show all",
    );
    patch(heading, html("h2", {}, list.ariaLabel), all);
    const most = members.reduce((most, each) => Math.max(most, each.distinct ?? 0), 1);
    const isNew = built !== members;
    if (isNew)
      fill(
        list,
        members.map((each) => row(each, most)),
      );
    built = members;
    const radio = [...list.querySelectorAll("input")].find((each) => each.value === chosen);
    if (!radio) return;
    radio.checked = true;
    requestAnimationFrame(reveal);
  };
  /** Scrolls the list alone, and never the page round it. */
  const reveal = () => {
    const row = list.querySelector("label:has(:checked)")?.getBoundingClientRect();
    const { top, bottom } = list.getBoundingClientRect();
    if (row && (row.top < top || row.bottom > bottom))
      list.scrollTop += row.top - (top + bottom - row.height) / 2;
  };
  // The list shrinks when the filter above it arrives.
  const observer = new ResizeObserver(reveal);
  observer.observe(list);
  life.addEventListener("abort", () => observer.disconnect());
  return watchMembers(element, show, life);
}
