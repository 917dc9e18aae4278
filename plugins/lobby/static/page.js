// What the lobby adds to the page. Every visit loads this file, so the rest comes when it is needed.

import { button, link, must } from "/web/kit.js";
import { awaitPlace, followPlace } from "./place.js";

/** @import { Page, Panels } from "/web/kit.js" */

export const words = {
  "hall.moderate": ["Moderate the halls", "Salonları yönet"],
  "queue.again": ["New opponents", "Yeni rakip"],
  "refusal.no_show": [
    "You missed your last match. Try again in {seconds} s.",
    "Son eşleşmene gelmedin. {seconds} sn sonra yeniden dene.",
  ],
  "refusal.has_table": ["Leave your table before you look for another.", "Yeni masa aramadan önce masandan kalk."],
  "refusal.too_many_entries": ["You can wait for three games at once.", "Aynı anda en çok üç oyun bekleyebilirsin."],
  "refusal.matched": ["A table is waiting for you already.", "Seni bekleyen bir masa var."],
  "refusal.no_socket": ["You are not connected. Try again in a moment.", "Bağlı değilsin. Birazdan yeniden dene."],
};

export const start = followPlace;

/** @param {Page & {guildId: string}} page */
const isHall = ({ rooms, guildId }) => rooms.some(({ guild, isPublic }) => isPublic && guild.id === guildId);

/** @type {Panels<{public: boolean}>} */
export const panels = {
  notice: ({ signal }) => awaitPlace(signal).then(() => import("./line.js")),
  home: ({ user, config }) => (user || config.public) && import("./hall.js"),
  opening: (page) => !page.channelId && import("./opening.js"),
  room: (page) =>
    isHall(page) &&
    page.ready?.standing?.role &&
    link(page.t("hall.moderate"), `#/room/${page.channelId}/members`, "small"),
  result: (page) =>
    isHall(page) &&
    must(page.table).viewer_position !== null &&
    button(
      page.t("queue.again"),
      async () => (await page.load(import("./queue.js"))).findPlayers(page, must(page.table).summary),
      { class: "small" },
    ),
};
