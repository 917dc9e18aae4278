// The user's leagues, and the two leaderboards. `#/ranking/GUILD` starts on that room's.

import { button, choice, h, must, notice, person, redraw, report } from "/web/kit.js";
import { ineligibility } from "./eligibility.js";
import { leagueBadge } from "./leagues.js";

/** @import { Api, Child, Page, PageAt, Translate } from "/web/kit.js" */
/** @import { Limits } from "./page.js" */

/**
 * @typedef {object} Listed
 * @property {number} total
 * @property {{rank: number, user_id: string, user: Api.PartialUser | null}[]} entries
 * @property {Api.RankingGuildStanding | null} [me]
 */

/**
 * @template {Listed} Data
 * @typedef {object} Kind
 * @property {string} title
 * @property {string} subject
 * @property {string} period
 * @property {(page: Page, subject: string, query: string) => Promise<Data>} read
 * @property {Record<string, (entry: Data["entries"][number], t: Translate) => Child>} columns
 * @property {(answer: Data, own: Api.RankingOwnRatings, config: Limits) => boolean} hasEnoughGames
 */

export { words } from "./words.js";

const PAGE = 50;
const LAST_OFFSET = 950;

/** @param {HTMLElement} root @param {PageAt<"screen", Limits>} page */
export async function mount(root, page) {
  const { t } = page;
  if (!page.ranked) return redraw(root, notice(t("off")));
  const [own, warning] = await Promise.all([page.api("GET", "/users/@me/table-game-ratings"), ineligibility(page)]);
  const { listed, ratings } = own;
  const kinds = page.games.filter(({ rankable }) => rankable).map(({ kind, title }) => [kind, title]);
  const guilds = [
    ...new Map(page.rooms.filter(({ isTemporary }) => !isTemporary).map(({ guild }) => [guild.id, guild.name])),
  ];
  redraw(
    root,
    h("h1", {}, t("title")),
    warning,
    h(
      "section",
      {},
      h("h2", {}, t("ranking.mine")),
      ratings.length
        ? h(
            "ul",
            { class: "link-cards" },
            ratings.map((rating) => standing(rating, page)),
          )
        : h("p", { class: "muted" }, t("ranking.none")),
      !listed && h("p", { class: "muted" }, whyUnlisted(page), " ", h("a", { href: "#/account" }, t("account"))),
    ),
    h(
      "div",
      { class: "columns" },
      kinds.length > 0 && leaderboard(SEASON, kinds, ratings[0]?.game, own, page),
      guilds.length > 0 && leaderboard(WEEK, guilds, page.path[0], own, page),
    ),
  );
}

/** @param {Page<Limits>} page */
function whyUnlisted({ config, settings, t, user }) {
  if (must(settings).table_game_leaderboard_hidden) return t("unlisted.hidden");
  return t(must(user).date_of_birth ? "unlisted.young" : "unlisted.no_date", config);
}

/** @param {Api.RankingRatingSummary} rating @param {Page} page */
function standing(rating, page) {
  const { t } = page;
  const game = page.game(rating.game);
  return h(
    "li",
    { class: "card standing" },
    game.emblem(),
    h(
      "div",
      {},
      h("div", { class: "row between" }, h("h3", {}, game.title), rating.league && leagueBadge(rating, t)),
      rating.progress !== null &&
        h("progress", { value: rating.progress, max: 1, "aria-label": t("ranking.progress") }),
      !rating.league && h("span", {}, t("ranking.placement", { count: rating.placement_left })),
      h("small", {}, t("ranking.record", rating)),
      rating.rank && h("small", {}, t("ranking.place", rating)),
    ),
  );
}

/** @type {Kind<Api.RankingLeaderboard>} */
const SEASON = {
  title: "ranking.global",
  subject: "ranking.game",
  period: "season",
  read: ({ api }, kind, query) => api("GET", `/table-games/leaderboards/${kind}?${query}`),
  columns: { "ranking.league": leagueBadge },
  hasEnoughGames: (answer, { ratings }, config) =>
    ratings.some(
      ({ game, season, season_games }) =>
        game === answer.game && season === answer.season && season_games >= config.season_games,
    ),
};

/** @type {Kind<Api.RankingGuildLeaderboard>} */
const WEEK = {
  title: "ranking.weekly",
  subject: "ranking.room",
  period: "week",
  read: ({ api }, guildId, query) => api("GET", `/guilds/${guildId}/table-games/leaderboard?${query}`),
  columns: {
    "ranking.points": (entry) => entry.points,
    "ranking.wins": (entry) => `${entry.wins}/${entry.games}`,
  },
  hasEnoughGames: ({ me }, _own, config) => me !== null && me.games >= config.guild_games,
};

/**
 * @template {Listed} Data
 * @param {Kind<Data>} kind @param {string[][]} options @param {string | undefined} first
 * @param {Api.RankingOwnRatings} own @param {Page<Limits>} page
 */
function leaderboard({ title, subject, period, read, columns, hasEnoughGames }, options, first, own, page) {
  const { config, t } = page;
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
    ["current", "previous"].map((which) => /** @type {const} */ ([which, t(`${period}.${which}`)])),
    "current",
    reload,
  );
  const query = () => `${period}=${periods.querySelector(":checked")?.getAttribute("value")}&limit=${PAGE}`;
  const address = () => `${select.value}?${query()}`;

  /** @param {Data["entries"][number][]} shown @param {number} [offset] */
  async function load(shown, offset = 0) {
    const asked = address();
    const answer = await read(page, select.value, `${query()}&offset=${offset}`);
    if (asked !== address()) return;
    const entries = [...shown, ...answer.entries];
    /** @param {Data["entries"][number]} entry */
    const row = (entry) =>
      h(
        "tr",
        { "aria-current": entry.user_id === page.user?.id },
        h("td", {}, entry.rank),
        h("th", { scope: "row" }, person({ name: page.nameOf(entry.user) })),
        Object.values(columns).map((cell) => h("td", {}, cell(entry, t))),
      );
    const head = ["#", t("ranking.player"), ...Object.keys(columns).map((key) => t(key))].map((text) =>
      h("th", { scope: "col" }, text),
    );
    redraw(
      results,
      entries.length
        ? h("table", { class: "standings" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, entries.map(row)))
        : h("p", { class: "muted" }, whyEmpty(answer)),
      offset + PAGE < answer.total && offset < LAST_OFFSET && button(t("more"), () => load(entries, offset + PAGE)),
      answer.me && h("p", { class: "muted" }, t("ranking.me", answer.me)),
    );
  }

  /** @param {Data} answer */
  function whyEmpty(answer) {
    if (!own.listed && hasEnoughGames(answer, own, config)) return `${t("empty.you")} ${whyUnlisted(page)}`;
    return `${t(`empty.${period}`, config)} ${t("empty.others", config)}`;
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
