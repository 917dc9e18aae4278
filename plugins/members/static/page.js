// What members adds to the page. Each part keeps its screens and their words in modules of its own.

import { h } from "/web/kit.js";

/** @import { Page, Panels, Screens } from "/web/kit.js" */

/** @typedef {{registration: boolean | string}} Config */

/**
 * A plugin has one panel at each place, so this shows those of several parts as one.
 * @param {Page} page @param {Promise<{mount(root: HTMLElement, page: Page): unknown}>[]} parts
 */
async function together(page, ...parts) {
  const box = h("div", { style: { display: "contents" } });
  for (const part of parts) {
    const { mount } = await page.load(part);
    await mount(box.appendChild(h("div", { style: { display: "contents" } })), page);
  }
  return box;
}

export const words = {
  "error.NOT_ADMITTED": ["The staff have not admitted this account.", "Yönetim bu hesabı kabul etmiş değil."],
  "error.JOIN_QUEUE_FULL": [
    "Too many people are waiting to join. Try later.",
    "Katılmayı bekleyen çok kişi var. Daha sonra dene.",
  ],
};

/** @type {Screens<Config>} */
export const screens = {
  NOT_ADMITTED: () => import("./waiting.js"),
  "join-requests": (page) => (page.user ? import("./join_queue.js") : page.signInFirst()),
};

/** @type {Panels<Config>} */
export const panels = {
  home: ({ config, ready, user }) =>
    config.registration === "approval" &&
    (user ? ready?.standing?.role && import("./join_count.js") : import("./ask.js")),
  staff_tabs: ({ config }) => config.registration !== true && import("./join_count.js"),
  staff_account: (page) => together(page, import("./join_origin.js")),
  account: (page) => together(page),
};
