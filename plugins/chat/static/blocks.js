// In the account: the people whom the reader has blocked, since they may no longer meet them.

import { button, h, person, redraw } from "/web/kit.js";

/** @import { Api, Page } from "/web/kit.js" */

export { words } from "./words.js";

/** @param {HTMLElement} root @param {Pick<Page, "api" | "nameOf" | "on" | "t">} fields */
export async function mount(root, { api, nameOf, on, t }) {
  /** @param {Api.PartialUser} user */
  const row = (user) =>
    h(
      "div",
      { class: "row" },
      person({ name: nameOf(user) }),
      button(t("unblock"), () => api("DELETE", `/users/@me/blocks/${user.id}`)),
    );
  /** @param {Api.ChatBlockedAccounts} accounts */
  const draw = ({ blocked }) =>
    redraw(
      root,
      blocked.length > 0 && h("section", { class: "card stack" }, h("h2", {}, t("blocked")), blocked.map(row)),
    );
  on("CHAT_BLOCKS_UPDATE", draw);
  draw(await api("GET", "/users/@me/blocks"));
}
