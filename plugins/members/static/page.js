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
  "way.passkey": ["Passkey: {name}", "Geçiş anahtarı: {name}"],
  "error.NOT_ADMITTED": ["The staff have not admitted this account.", "Yönetim bu hesabı kabul etmiş değil."],
  "error.JOIN_QUEUE_FULL": [
    "Too many people are waiting to join. Try later.",
    "Katılmayı bekleyen çok kişi var. Daha sonra dene.",
  ],
};

/** @param {Page} page */
const passkeys = (page) => page.load(import("./passkeys.js"));

/** @param {Page} page */
const isAtRisk = async ({ api }) => (await api("GET", "/users/@me/ways-in")).at_risk;

/** @type {Screens<Config>} */
export const screens = {
  NOT_ADMITTED: () => import("./waiting.js"),
  "join-requests": (page) => (page.user ? import("./join_queue.js") : page.signInFirst()),
};

/** @type {Panels<Config>} */
export const panels = {
  async home(page) {
    const isGuarded = page.config.registration === "approval";
    if (!page.user) return isGuarded && import("./ask.js");
    const parts = [];
    if (isGuarded && page.ready?.standing?.role) parts.push(import("./join_count.js"));
    if (await isAtRisk(page)) parts.push(import("./passkeys.js"));
    return parts.length > 0 && together(page, ...parts);
  },
  signin_way: async (page) => !page.isNew && (await passkeys(page)).signInButton(page),
  account_way: async (page) => (await passkeys(page)).addButton(page),
  staff_tabs: ({ config }) => config.registration !== true && import("./join_count.js"),
  staff_account: (page) => together(page, import("./join_origin.js")),
  account: (page) => together(page),
};
