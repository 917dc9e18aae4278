// What ranking adds to the page. All of it is hidden while ranked tables are switched off.

import { h, link } from "/web/kit.js";

/** @import { Panels, Screens } from "/web/kit.js" */

/** @typedef {Record<"min_account_age_days" | "min_listed_age" | "season_games" | "guild_games", number>} Limits */

export const words = {
  title: ["Ranking", "Sıralama"],
  "refusal.account_too_new": [
    "Your account is too new for ranked tables.",
    "Hesabın dereceli masalar için henüz çok yeni.",
  ],
  "refusal.engine_account": ["Engine accounts cannot play ranked games.", "Motor hesapları dereceli oynayamaz."],
  "refusal.email_unverified": [
    "Ranked tables need a verified email address.",
    "Dereceli masalar için e-posta adresin doğrulanmış olmalı.",
  ],
  "refusal.account_limited": ["A limited account cannot play ranked.", "Kısıtlı hesaplar dereceli oynayamaz."],
  "ranking.weekly": ["Room leaderboard", "Oda sıralaması"],
};

/** @type {Screens<Limits>} */
export const screens = {
  ranking: ({ user, signInFirst }) => (user ? import("./leaderboards.js") : signInFirst()),
};

/** @type {Panels<Limits>} */
export const panels = {
  menu: ({ ranked, t }) => ranked && h("a", { href: "#/ranking" }, t("title")),
  room: ({ ranked, rooms, t, guildId }) =>
    ranked &&
    rooms.some(({ guild, isTemporary }) => guild.id === guildId && !isTemporary) &&
    link(t("ranking.weekly"), `#/ranking/${guildId}`, "small"),
  account: ({ ranked }) => ranked && import("./listing.js"),
  person: ({ ranked }) => ranked && import("./leagues.js"),
  opening: ({ ranked, game, terms }) => ranked && game(terms.game).rankable && import("./eligibility.js"),
  result: ({ table }) =>
    table?.summary.ranked && table.game_id && table.viewer_position !== null && import("./movement.js"),
  waiting: ({ table }) => table?.summary.ranked && table.viewer_position === null && import("./eligibility.js"),
};
