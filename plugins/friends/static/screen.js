// `#/friends`: requests, friends, recent opponents, and the reader's own link.

import { h, link, must, redraw, redrawer, report, shareLink } from "/web/kit.js";
import { entryOf, followList, rows } from "./list.js";

/** @import { Child, Page } from "/web/kit.js" */

export { words } from "./words.js";

/** @param {string} title @param {...Child} children */
export const card = (title, ...children) => h("section", { class: "card stack" }, h("h2", {}, title), children);

/** @param {Page} page */
function ownCard(page) {
  const { t } = page;
  const profile = `#/profile/${must(page.user).id}`;
  const hidden = h("input", { type: "checkbox", checked: Boolean(page.settings?.appear_offline) });
  hidden.addEventListener("change", () =>
    page.updateSettings({ appear_offline: hidden.checked }).catch((error) => {
      hidden.checked = !hidden.checked;
      report(error);
    }),
  );
  return card(
    t("own"),
    h("p", { class: "muted" }, t("link.about")),
    shareLink(`${location.origin}/${profile}`),
    h(
      "div",
      { class: "row between" },
      h("label", { class: "check" }, hidden, t("appear_offline")),
      link(t("profile.own"), profile),
    ),
  );
}

/** @param {HTMLElement} root @param {Page} page */
export async function mount(root, page) {
  const { t } = page;
  const lists = h("div", { class: "stack" });
  const draw = redrawer(lists);
  const { users } = await page.api("GET", "/users/@me/recent-players");
  await followList(page, (entries) => {
    const friends = entries.filter(({ state }) => state === "friend");
    const requests = ["incoming", "outgoing"].flatMap((wanted) => entries.filter(({ state }) => state === wanted));
    const recent = users.map((user) => entryOf(entries, user)).filter(({ state }) => !state);
    draw(entries, () => [
      requests.length > 0 && card(t("requests"), rows(page, requests)),
      h("section", { class: "card" }, friends.length ? rows(page, friends) : h("p", { class: "muted" }, t("none"))),
      recent.length > 0 && card(t("recent"), rows(page, recent)),
    ]);
  });
  redraw(root, h("div", { class: "stack friends-screen" }, h("h1", {}, t("title")), lists, ownCard(page)));
}
