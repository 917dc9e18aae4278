// Everyone's finished games, for admins.

import { button, h, link, redraw } from "/web/kit.js";
import { PAGE, replayCard } from "./list.js";

/** @import { Page } from "/web/kit.js" */

export { words } from "./list.js";

/** @param {HTMLElement} root @param {Page} page */
export async function mount(root, page) {
  const { api, t } = page;

  /** @param {HTMLElement[]} shown */
  async function load(shown, before = "") {
    const { replays, visible } = await api("GET", `/admin/table-game-replays?limit=${PAGE}${before}`);
    const cards = [...shown, ...replays.map((replay) => replayCard(replay, page, visible.includes(replay.id)))];
    redraw(
      root,
      h("div", { class: "row" }, link(t("finished.back"), "#/admin", "small")),
      h("h1", {}, t("finished")),
      h("p", { class: "muted" }, t("finished.note")),
      h("div", { class: "link-cards finished-games" }, cards),
      replays.length === PAGE && button(t("more"), () => load(cards, `&before=${replays[PAGE - 1].id}`)),
    );
  }

  await load([]);
}
