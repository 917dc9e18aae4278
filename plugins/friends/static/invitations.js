// The standing line that shows the latest challenge, on whatever screen the reader is.

import { button, h, redraw, toast } from "/web/kit.js";

/** @import { Api, Page } from "/web/kit.js" */

export { words } from "./words.js";

/** @type {Api.FriendsInvitation[]} */
let open = [];

/** @param {Page} page @param {HTMLElement} line */
export function draw(page, line) {
  const { t, api, nameOf } = page;
  if (!page.ready) open = [];
  const latest = open.at(-1);
  if (!latest) return redraw(line);
  const { id, user, game, channel_id, slot, position } = latest;
  redraw(
    line,
    h("span", {}, t("invited", { name: nameOf(user), game: page.game(game).title })),
    button(t("sit"), () => page.goToTable(channel_id, slot, position), { class: "primary" }),
    button(t("decline"), () => api("DELETE", `/challenges/${id}`).finally(() => remove(page, line, { id }))),
  );
}

/** @param {Page} page @param {HTMLElement} line @param {Api.FriendsInvitation[]} invitations */
export function replace(page, line, invitations) {
  open = invitations;
  draw(page, line);
}

/** @param {string} id */
const without = (id) => open.filter((each) => each.id !== id);

/** @param {Page} page @param {HTMLElement} line @param {Api.FriendsInvitation} made */
export const add = (page, line, made) => replace(page, line, [...without(made.id), made]);

/** @param {Page} page @param {HTMLElement} line @param {{id: string, user?: Api.PartialUser | null}} closed */
export function remove(page, line, { id, user }) {
  replace(page, line, without(id));
  if (user) toast(page.t("declined", { name: page.nameOf(user) }));
}
