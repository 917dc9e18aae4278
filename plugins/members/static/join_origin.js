// On the staff's page of an account: how it came to the site, and whom it has invited.

import { h, redraw } from "/web/kit.js";

/** @import { Page, PageAt } from "/web/kit.js" */

/** @param {HTMLElement} root @param {Page} page */
export async function mount(root, page) {
  const { api, standing, t } = /** @type {PageAt<"staff_account">} */ (page);
  const { accountLink, requestCard } = await page.load(import("./join_queue.js"));
  const { id } = standing.user;
  const [own, invited] = await Promise.all([
    api("GET", `/admin/join-requests?state=any&user_id=${id}`),
    api("GET", `/admin/join-requests?state=any&inviter_id=${id}&limit=100`),
  ]);
  const names = invited.requests.map(({ user }, index) => [index ? ", " : " ", accountLink(user)]);
  redraw(
    root,
    own.requests.map((request) => requestCard(page, request, () => mount(root, page))),
    names.length > 0 && h("p", { class: "card" }, t("queue.invited"), names),
  );
}
