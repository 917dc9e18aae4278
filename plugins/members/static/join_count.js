// The staff's way to the queue: a tab of their page, and a line on the home page while anyone waits.

import { h, redraw } from "/web/kit.js";

/** @import { Page } from "/web/kit.js" */

export const words = {
  "queue.tab": ["Newcomers", "Başvurular"],
  "queue.count": ["Waiting to join: {count}", "Katılmayı bekleyen: {count}"],
};

/** @param {HTMLElement} root @param {Page} page */
export async function mount(root, page) {
  const { api, on, t } = page;
  const isTab = "role" in page;
  const href = "#/join-requests";
  /** @param {{waiting: number}} length */
  const draw = ({ waiting: count }) =>
    redraw(
      root,
      !isTab
        ? count > 0 && h("a", { href, class: "card link-card" }, h("strong", {}, t("queue.count", { count })))
        : h("a", { href }, t("queue.tab"), count > 0 && ` (${count})`),
    );
  on("JOIN_REQUESTS_UPDATE", draw);
  draw(await api("GET", "/admin/join-requests?limit=1"));
}
