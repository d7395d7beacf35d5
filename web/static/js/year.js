// A calendar's dates as a year, shaded by their counts, with the unsolvable ones marked.

import { button, counted } from "./controls.js";
import { html, svg } from "./dom.js";

/** @param {Intl.DateTimeFormatOptions} form @param {number} month From 1. @param {number} day */
const spelled = (form, month, day) => new Date(2024, month - 1, day).toLocaleDateString("en", form);
const MONTHS = Array.from({ length: 12 }, (_, index) => index + 1);
const SHADES = 4;

/** A function that gives the class for a count: darker for more solutions. @param {MemberCard[]} members */
function shading(members) {
  const most = members.reduce((most, each) => Math.max(most, each.distinct ?? 0), 1);
  /** @param {number | null} count */
  return (count) => {
    if (!count) return count === 0 ? "unsolvable" : "uncounted";
    return `shade-${Math.ceil(SHADES * Math.sqrt(count / most))}`;
  };
}

/** Twelve rows of days. With weekdays, each day shows its hardest. @param {MemberCard[]} members */
export function yearStrip(members) {
  const shade = shading(members);
  const hardestLast = members.toSorted((a, b) => (b.distinct ?? 0) - (a.distinct ?? 0));
  const days = new Map(hardestLast.map((each) => [String(each.date), each]));
  const squares = [...days.values()].map(({ name, date, distinct }) => {
    const [month, day] = date ?? [0, 0];
    const place = { x: 10 * day + 18, y: 10 * month - 10, width: 9, height: 9 };
    const rx = distinct === 0 ? 5 : 1;
    return svg("rect", { ...place, rx, class: shade(distinct) }, svg("title", {}, name));
  });
  const names = MONTHS.map((month) =>
    svg("text", { y: 10 * month - 2 }, spelled({ month: "short" }, month, 1)),
  );
  return svg("svg", { class: "year", viewBox: "0 0 338 120", "aria-hidden": true }, names, squares);
}

/**
 * A button for each date, month by month.
 * @param {MemberCard[]} members
 * @param {string} chosen
 * @param {import("./signals.js").Signal<number | null>} weekday The one to show, if the board has them.
 * @param {(name: string) => void} choose
 */
export function monthGrids(members, chosen, weekday, choose) {
  const shade = shading(members);
  const shown = members.filter((each) => each.weekday === (weekday.value ?? members[0].weekday));
  /** @param {MemberCard} member */
  const day = ({ name, date, distinct }) => {
    const count = distinct ? counted(distinct, "solution") : "no solution";
    const label = distinct === null ? name : `${name}: ${count}`;
    const about = { "aria-label": label, title: label, "aria-pressed": name === chosen };
    return button(
      { class: `day ${shade(distinct)}`, ...about, click: () => choose(name) },
      date?.[1],
    );
  };
  /** The first of January 2024 was a Monday. @param {number} index */
  const tab = (index) => {
    const click = () => {
      weekday.value = index;
    };
    const name = spelled({ weekday: "short" }, 1, index + 1);
    return button({ "aria-pressed": index === shown[0].weekday, click }, name);
  };
  const months = MONTHS.map((month) =>
    html(
      "section",
      {},
      html("h2", {}, spelled({ month: "long" }, month, 1)),
      html("div", { class: "days" }, shown.filter((each) => each.date?.[0] === month).map(day)),
    ),
  );
  return [
    members[0].weekday !== null &&
      html("div", { class: "segments" }, [0, 1, 2, 3, 4, 5, 6].map(tab)),
    html("p", { class: "muted" }, "Darker dates have more solutions. Round red ones have none."),
    html("div", { class: "months" }, months),
  ];
}
