// A tournament drawn: its heading, standings, tables, bracket and cross table.

import { countdown, dateAndTime, h, locale } from "/web/kit.js";

/** @import { Api, Child, Page } from "/web/kit.js" */

/** @typedef {Api.TournamentsTournamentObject} Tournament */
/** @typedef {Api.TournamentsPairingObject} Pairing */
/** @typedef {(pairing: Pairing) => Child} Controls */

/** @param {number} value */
const figure = (value) => value.toLocaleString(locale, { maximumFractionDigits: 2 });

/** @param {Page} page @param {Api.TournamentsHeading} event @param {string[]} ids */
export const namesOf = ({ t }, { names }, ids) => ids.map((id) => names[id] ?? t("unnamed")).join(" & ");

/** @param {Tournament} event @param {Pairing} pairing @param {number} index */
export function usersOf({ partners }, { user_ids }, index) {
  const size = partners ? 2 : 1;
  return user_ids.slice(index * size, (index + 1) * size);
}

/** @param {Page} page @param {Api.TournamentsHeading} event */
export function facts(page, event) {
  const { t } = page;
  const { status, round, rounds, format, starts_at, ended_at } = event;
  const time = ended_at ?? (status === "open" && starts_at);
  const inRounds = status === "running" && round > 0 && format !== "arena";
  return [
    page.game(event.table.game).title,
    t(`format.${format}`),
    inRounds ? t("round.of", { round, rounds: rounds ?? round }) : t(`status.${status}`),
    time && dateAndTime(time),
    t("entered", { count: event.entered }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Page} page @param {Api.TournamentsHeading} event */
export function winners(page, event) {
  const names = event.winners.map((id) => namesOf(page, event, [id])).join(", ");
  return names && h("p", { class: "tourney-winner" }, page.t("won.by", { names }));
}

/** @param {Page} page @param {Tournament} event */
export function heading(page, event) {
  const { t } = page;
  const { next_at, round_days, format } = event;
  const next =
    next_at &&
    (round_days
      ? t("next.until", { time: dateAndTime(next_at) })
      : [t(format === "arena" ? "next.end" : "next.round"), " ", countdown({ until: Date.parse(next_at) })]);
  return h(
    "header",
    { class: "tourney-heading" },
    h("h1", {}, h("bdi", {}, event.name)),
    h("p", { class: "muted" }, facts(page, event)),
    next && h("p", { class: "tourney-next" }, next),
    winners(page, event),
  );
}

/** @param {string} title @param {Child} content */
export const scrolling = (title, content) =>
  h(
    "section",
    { class: "card stack tourney-part" },
    h("h2", {}, title),
    h("div", { class: "tourney-scroll", tabindex: 0, role: "group", "aria-label": title, "data-key": title }, content),
  );

/**
 * A round robin also has a column for each opponent, which makes it a cross table.
 * @param {Page} page @param {Tournament} event
 */
export function standings(page, event) {
  const { t } = page;
  const crossed = event.format === "round_robin" && event.standings.length <= 64 ? event.standings : [];
  const scores = new Map(
    event.pairings.flatMap(({ sides }) =>
      sides.map((side, at) => [`${side.seed} ${sides[1 - at]?.seed}`, side.points]),
    ),
  );
  /** @param {number} own @param {number} other */
  const cell = (own, other) => {
    const points = scores.get(`${own} ${other}`);
    return h("td", { class: own === other && "tourney-self" }, points === 0.5 ? "½" : String(points ?? ""));
  };
  const rows = event.standings.map(({ rank, seed, user_ids, points, tiebreaks, withdrawn }) =>
    h(
      "tr",
      { class: page.user && user_ids.includes(page.user.id) && "tourney-own" },
      h("td", {}, String(rank)),
      h(
        "th",
        { scope: "row" },
        h("bdi", {}, namesOf(page, event, user_ids)),
        withdrawn && h("small", {}, t("withdrawn")),
      ),
      h("td", {}, h("strong", {}, figure(points))),
      crossed.map((other) => cell(seed, other.seed)),
      h("td", { class: "muted" }, tiebreaks.map(figure).join(" · ")),
    ),
  );
  /** @param {string} text @param {string} [title] */
  const column = (text, title) => h("th", { scope: "col", title }, text);
  const opponents = crossed.map(({ user_ids }, at) => column(String(at + 1), namesOf(page, event, user_ids)));
  const head = h("tr", {}, column("#"), column(t("player")), column(t("points")), opponents, column(t("tiebreaks")));
  return scrolling(
    t("standings"),
    h("table", { class: "tourney-standings" }, h("thead", {}, head), h("tbody", {}, rows)),
  );
}

/** @param {Page} page @param {Tournament} event @param {Pairing} pairing @param {Controls} [controls] */
export function card(page, event, pairing, controls) {
  const { t } = page;
  const { sides, status, stuck, by_hand, reason, board } = pairing;
  const state = sides.length === 1 ? "bye" : stuck ? "stuck" : by_hand ? "by_hand" : status;
  const rows = sides.map(({ points, absent, goes_on, ready }, index) =>
    h(
      "p",
      { class: goes_on && "tourney-through" },
      h("bdi", {}, namesOf(page, event, usersOf(event, pairing, index))),
      h("span", {}, absent ? t("side.absent") : typeof points === "number" ? figure(points) : ready && t("side.ready")),
    ),
  );
  return h(
    "article",
    {
      class: ["tourney-table", page.user && pairing.user_ids.includes(page.user.id) && "tourney-own"],
      "data-state": state,
    },
    h("small", {}, `${t("table.number", { number: board + 1 })} · ${t(`pairing.${state}`)}`),
    rows,
    reason && h("small", {}, h("bdi", {}, reason)),
    controls && h("div", { class: "row" }, controls(pairing)),
  );
}

/** @param {Page} page @param {Tournament} event @param {number} round @param {Controls} [controls] */
export function tables(page, event, round, controls) {
  const isArena = event.format === "arena";
  const pairings = event.pairings.filter((pairing) => pairing.round === round);
  const cards = (isArena ? pairings.reverse() : pairings).map((pairing) => card(page, event, pairing, controls));
  return scrolling(
    isArena ? page.t("tables") : page.t("round", { round }),
    h("div", { class: "tourney-tables" }, cards),
  );
}

/**
 * With two sides the later rounds are drawn empty, each table between the two that lead to it.
 * @param {Page} page @param {Tournament} event @param {Controls} [controls]
 */
export function bracket(page, event, controls) {
  const first = event.pairings[0]?.round ?? 1;
  const last = event.sides === 2 ? (event.rounds ?? event.round) : event.round;
  const columns = Array.from({ length: last - first + 1 }, (_, index) => {
    const round = first + index;
    const pairings = event.pairings.filter((pairing) => pairing.round === round);
    const cells = Array.from({ length: event.sides === 2 ? 2 ** (last - round) : pairings.length }, (_, board) => {
      const pairing = pairings.find((each) => each.board === board);
      return h("li", {}, pairing ? card(page, event, pairing, controls) : h("div", { class: "tourney-table" }));
    });
    return h("div", {}, h("h3", {}, page.t("round", { round })), h("ul", {}, cells));
  });
  return scrolling(page.t("bracket"), h("div", { class: ["tourney-bracket", event.sides === 2 && "joined"] }, columns));
}

/** Those who have entered, or after the start the reserves. @param {Page} page @param {Tournament} event */
export function entries(page, event) {
  const { t } = page;
  const items = event.entries.map(({ user_id, partner_id }) =>
    h(
      "li",
      {},
      h("bdi", {}, namesOf(page, event, [user_id])),
      partner_id && h("small", {}, " ", t("partner.wished", { name: namesOf(page, event, [partner_id]) })),
    ),
  );
  const title = t(event.standings.length ? "reserves" : "entrants");
  return items.length > 0 && scrolling(title, h("ul", { class: "tourney-entries" }, items));
}
