// A person's leagues, in the dialog that their name opens.

import { h, redraw } from "/web/kit.js";

/** @import { Api, PageAt, Translate } from "/web/kit.js" */

/** @typedef {Pick<Api.RankingRatingSummary, "game" | "league" | "rr">} GameLeague */

export { words } from "./words.js";

/** @param {Pick<GameLeague, "league" | "rr">} fields @param {Translate} t */
export const leagueBadge = ({ league, rr }, t) =>
  h("span", { class: ["league", league] }, t(`league.${league}`), rr !== null && ` · ${rr} RR`);

/** @param {HTMLElement} root @param {PageAt<"person">} page */
export async function mount(root, { api, game, person, t }) {
  const profile = await api("GET", `/users/${person.id}/profile`);
  const leagues = /** @type {GameLeague[]} */ (profile.table_game_leagues);
  /** @param {GameLeague} entry */
  const row = (entry) => h("li", { class: "row between" }, game(entry.game).title, leagueBadge(entry, t));
  redraw(
    root,
    leagues.length ? h("ul", { class: "stack" }, leagues.map(row)) : h("p", { class: "muted" }, t("leagues.none")),
  );
}
