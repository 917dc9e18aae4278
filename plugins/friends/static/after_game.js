// After a game: befriending the people at the table.

import { button, dialog, h, redrawer } from "/web/kit.js";
import { entryOf, followList, rows } from "./list.js";

/** @import { PageAt } from "/web/kit.js" */

export { words } from "./words.js";

/** @param {HTMLElement} root @param {PageAt<"table">} page */
export async function mount(root, page) {
  const { t, table } = page;
  if (!table?.game_view || table.viewer_position === null) return;
  const ids = table.summary.players.filter(({ bot }) => !bot).map(({ user_id }) => user_id);
  if (ids.length < 2) return;
  const { users: recent } = await page.api("GET", "/users/@me/recent-players");
  const met = new Map(recent.map((user) => [user.id, user]));
  const list = h("div");
  const [drawList, drawButton] = [redrawer(list), redrawer(root)];
  await followList(page, (entries) => {
    for (const { user } of entries) met.set(user.id, user);
    const others = [...met.values()].filter(({ id }) => ids.includes(id)).map((user) => entryOf(entries, user));
    const hasStranger = others.some(({ state }) => state !== "friend");
    drawList(others, () => rows(page, others));
    drawButton(hasStranger, () => hasStranger && button(t("add"), () => dialog(t("title"), list)));
  });
}
