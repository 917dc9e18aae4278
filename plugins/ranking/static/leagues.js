// A person's leagues, in the dialog that their name opens.

import { h, redraw } from "/web/kit.js";

export { words } from "./words.js";

export const leagueBadge = ({ league, rr }, t) =>
  h("span", { class: ["league", league] }, t(`league.${league}`), rr !== null && ` · ${rr} RR`);

export async function mount(root, { api, game, person, t }) {
  const { table_game_leagues: leagues } = await api("GET", `/users/${person.id}/profile`);
  const row = (entry) => h("li", { class: "row between" }, game(entry.game).title, leagueBadge(entry, t));
  redraw(
    root,
    leagues.length
      ? h("ul", { class: "stack" }, leagues.map(row))
      : h("p", { class: "muted" }, t("leagues.none")),
  );
}
