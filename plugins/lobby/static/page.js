// What the lobby adds to the page. Every visit loads this file, so the rest comes when it is needed.

import { button, link, must } from "/web/kit.js";

/** @import { Page, Panels } from "/web/kit.js" */
/** @import { Asked } from "./queue.js" */

export const words = {
  "queue.find": ["Find players", "Oyuncu bul"],
  "hall.moderate": ["Moderate the halls", "Salonları yönet"],
  "queue.again": ["New opponents", "Yeni rakip"],
  "queue.returned": ["Someone did not come. You are first in line.", "Biri gelmedi. Sıranın başındasın."],
  "queue.missed": [
    "You did not sit down in time, so you have left the queue.",
    "Zamanında oturmadığın için sıradan çıktın.",
  ],
  "queue.refused": [
    "You cannot be seated now, so you have left the queue.",
    "Şu an masaya oturamadığın için sıradan çıktın.",
  ],
  "refusal.no_show": [
    "You missed your last match. Try again in {seconds} s.",
    "Son eşleşmene gelmedin. {seconds} sn sonra yeniden dene.",
  ],
  "refusal.has_table": ["Leave your table before you look for another.", "Yeni masa aramadan önce masandan kalk."],
  "refusal.matched": ["A table is waiting for you already.", "Seni bekleyen bir masa var."],
  "refusal.no_socket": ["You are not connected. Try again in a moment.", "Bağlı değilsin. Birazdan yeniden dene."],
};

const queue = () => import("./queue.js");

/** @param {Page} page */
export function start(page) {
  page.on("READY", (ready) => ready.queue && queue().then(({ follow }) => follow(page)));
  page.on("QUEUE_UPDATE", (update) => queue().then(({ hearUpdate }) => hearUpdate(page, update)));
  page.on("MATCH_FOUND", (match) => queue().then(({ hearMatch }) => hearMatch(page, match)));
}

/** @param {Page} page @param {Asked} terms @param {string} [name] */
async function findPlayers(page, terms, name) {
  const isMatched = await (await queue()).join(page, terms, name);
  if (!isMatched) page.go("#/");
}

/** @param {Page & {guildId: string}} page */
const isHall = ({ rooms, guildId }) => rooms.some(({ guild, isPublic }) => isPublic && guild.id === guildId);

/** @type {Panels<{public: boolean}>} */
export const panels = {
  home: ({ user, config }) => (user || config.public) && import("./hall.js"),
  opening: (page) => !page.channelId && button(page.t("queue.find"), () => findPlayers(page, page.terms, page.name)),
  room: (page) =>
    isHall(page) &&
    page.ready?.standing?.role &&
    link(page.t("hall.moderate"), `#/room/${page.channelId}/members`, "small"),
  result: (page) =>
    isHall(page) &&
    must(page.table).viewer_position !== null &&
    button(page.t("queue.again"), () => findPlayers(page, must(page.table).summary), { class: "small" }),
};
