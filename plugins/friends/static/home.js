// On the home page: the friends who are here, and the requests that wait.

import { h, link, redraw, redrawer } from "/web/kit.js";
import { followList, rows } from "./list.js";

/** @import { Page } from "/web/kit.js" */

export { words } from "./words.js";

const ONLINE_SHOWN = 8;
const REQUESTS_SHOWN = 2;

/** @param {HTMLElement} root @param {Page} page */
export async function mount(root, page) {
  const { t } = page;
  const card = h("section", { class: "card stack friends-card" });
  const draw = redrawer(card);
  await followList(page, (entries) => {
    const hasFriends = entries.some(({ state }) => state === "friend");
    const shown = [
      ...entries.filter(({ online }) => online).slice(0, ONLINE_SHOWN),
      ...entries.filter(({ state }) => state === "incoming").slice(0, REQUESTS_SHOWN),
    ];
    draw([shown, hasFriends], () => [
      h("div", { class: "row between" }, h("h2", {}, t("title")), link(t(hasFriends ? "all" : "find"), "#/friends")),
      shown.length ? rows(page, shown) : hasFriends && h("p", { class: "muted" }, t("none.online")),
    ]);
  });
  redraw(root, card);
}
