// My leagues, and the two leaderboards. `#/ranking/GUILD` starts on that room's.

import { api } from "./api.js";
import { h, redraw } from "./dom.js";
import { t } from "./language.js";
import { errorNotice, signInFirst } from "./router.js";
import { nameOf, session } from "./session.js";
import { emblem, gameOf } from "./site.js";
import { button, choice, person, report } from "./widgets.js";

const PAGE = 50;
const LAST_OFFSET = 950;

export async function show(root, [guildId]) {
  if (!session.user) return redraw(root, signInFirst());
  if (!session.features.ranked) return redraw(root, errorNotice(t("error.FEATURE_TEMPORARILY_DISABLED")));
  const { listed, ratings } = await api("GET", "/users/@me/table-game-ratings");
  const kinds = session.features.games
    .filter(({ rankable }) => rankable)
    .map(({ game }) => [game, gameOf(game).t("title")]);
  const guilds = [...session.guilds.values()].map(({ id, name }) => [id, name]);
  redraw(
    root,
    h("h1", {}, t("nav.ranking")),
    h(
      "section",
      {},
      h("h2", {}, t("ranking.mine")),
      ratings.length
        ? h("ul", { class: "link-cards" }, ratings.map(standing))
        : h("p", { class: "muted" }, t("ranking.none")),
      !listed &&
        h(
          "p",
          { class: "muted" },
          t("ranking.unlisted"),
          " ",
          h("a", { href: "#/account" }, t("nav.account")),
        ),
    ),
    h(
      "div",
      { class: "columns" },
      kinds.length > 0 && leaderboard(SEASON, kinds, ratings[0]?.game),
      guilds.length > 0 && leaderboard(WEEK, guilds, guildId),
    ),
  );
}

const badge = ({ league, rr }) =>
  h("span", { class: ["league", league] }, t(`league.${league}`), rr !== null && ` · ${rr} RR`);

function standing(rating) {
  const game = gameOf(rating.game);
  return h(
    "li",
    { class: "card standing" },
    emblem(game),
    h(
      "div",
      {},
      h("div", { class: "row between" }, h("h3", {}, game.t("title")), rating.league && badge(rating)),
      rating.progress !== null &&
        h("progress", { value: rating.progress, max: 1, "aria-label": t("ranking.progress") }),
      !rating.league && h("span", {}, t("ranking.placement", { count: rating.placement_left })),
      h("small", {}, t("ranking.record", rating)),
      rating.rank && h("small", {}, t("ranking.place", rating)),
    ),
  );
}

const SEASON = {
  title: "ranking.global",
  subject: "ranking.game",
  period: "season",
  path: (kind) => `/table-games/leaderboards/${kind}`,
  columns: { "ranking.league": badge },
};

const WEEK = {
  title: "ranking.weekly",
  subject: "ranking.room",
  period: "week",
  path: (guildId) => `/guilds/${guildId}/table-games/leaderboard`,
  columns: {
    "ranking.points": (entry) => entry.points,
    "ranking.wins": (entry) => `${entry.wins}/${entry.games}`,
  },
};

function leaderboard({ title, subject, period, path, columns }, options, first) {
  const results = h("div", { class: "stack" });
  const reload = () => load([]).catch(report);
  const select = h(
    "select",
    { onchange: reload },
    options.map(([value, label]) => h("option", { value, selected: value === first }, label)),
  );
  const periods = choice(
    t(`ranking.${period}`),
    period,
    ["current", "previous"].map((which) => [which, t(`${period}.${which}`)]),
    "current",
    reload,
  );
  const address = () =>
    `${path(select.value)}?${period}=${periods.querySelector(":checked").value}&limit=${PAGE}`;

  async function load(shown, offset = 0) {
    const asked = address();
    const page = await api("GET", `${asked}&offset=${offset}`);
    if (asked !== address()) return;
    const entries = [...shown, ...page.entries];
    const row = (entry) =>
      h(
        "tr",
        { "aria-current": entry.user_id === session.user?.id },
        h("td", {}, entry.rank),
        h("th", { scope: "row" }, person({ name: nameOf(entry.user) })),
        Object.values(columns).map((cell) => h("td", {}, cell(entry))),
      );
    const head = ["#", t("ranking.player"), ...Object.keys(columns).map((key) => t(key))].map((text) =>
      h("th", { scope: "col" }, text),
    );
    redraw(
      results,
      entries.length
        ? h(
            "table",
            { class: "standings" },
            h("thead", {}, h("tr", {}, head)),
            h("tbody", {}, entries.map(row)),
          )
        : h("p", { class: "muted" }, t("ranking.empty")),
      offset + PAGE < page.total &&
        offset < LAST_OFFSET &&
        button(t("more"), () => load(entries, offset + PAGE)),
      page.me && h("p", { class: "muted" }, t("ranking.me", page.me)),
    );
  }

  reload();
  return h(
    "section",
    { class: "card stack", "aria-label": t(title) },
    h("h2", {}, t(title)),
    h("label", { class: "field" }, h("span", {}, t(subject)), select),
    periods,
    results,
  );
}
