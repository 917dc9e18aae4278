// The standing line that shows the latest challenge, on whatever screen the reader is.

import { button, h, redraw, toast } from "/web/kit.js";

/** @import { Api, Page } from "/web/kit.js" */

export { words } from "./words.js";

/** @type {Api.FriendsInvitation[]} */
let open = [];
/** @type {string | undefined} */
let readerId;

/** A page hears dispatches before it has its `user`. @param {Page} page */
const accountId = (page) => page.ready?.user.id;

/** @param {Page} page @param {HTMLElement} line */
export function draw(page, line) {
  const { t, api, nameOf } = page;
  const latest = accountId(page) === readerId && open.at(-1);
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
  [open, readerId] = [invitations, accountId(page)];
  draw(page, line);
}

/** @param {Page} page @param {string} id */
const without = (page, id) => (accountId(page) === readerId ? open.filter((each) => each.id !== id) : []);

/** @param {Page} page @param {HTMLElement} line @param {Api.FriendsInvitation} made */
export const add = (page, line, made) => replace(page, line, [...without(page, made.id), made]);

/** @param {Page} page @param {HTMLElement} line @param {{id: string, user?: Api.PartialUser | null}} closed */
export function remove(page, line, { id, user }) {
  replace(page, line, without(page, id));
  if (user) toast(page.t("declined", { name: page.nameOf(user) }));
}
