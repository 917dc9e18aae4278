// In a person's dialog: befriending or inviting them, and their score against the reader.

import { h, link, redraw, redrawer } from "/web/kit.js";
import { actions, entryOf, followList } from "./list.js";
import { scoreTable } from "./profile.js";

/** @import { PageAt } from "/web/kit.js" */

export { words } from "./words.js";

/** @param {HTMLElement} root @param {PageAt<"person">} page */
export async function mount(root, page) {
  const { t, person } = page;
  const { user, against_you } = await page.api("GET", `/users/${person.id}/record`);
  const buttons = h("div", { class: "row" });
  const draw = redrawer(buttons);
  await followList(page, (entries) => {
    const entry = entryOf(entries, user);
    draw(entry, () => [user.id !== page.user?.id && actions(page, entry), link(t("profile"), `#/profile/${user.id}`)]);
  });
  const score = against_you.length > 0 && [h("h3", {}, t("against")), scoreTable(page, against_you)];
  redraw(root, h("div", { class: "stack" }, buttons, score));
}
