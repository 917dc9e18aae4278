// What members adds to the page. Each part keeps its screens and their words in modules of its own.

import { h } from "/web/kit.js";

/** @import { Falsy, Page, Panels, Screens } from "/web/kit.js" */

/**
 * @typedef {object} Config
 * @property {boolean | string} registration
 * @property {Record<string, string>} documents
 * @property {string | null} contact
 * @property {number} min_age
 * @property {boolean} passkeys
 */

/**
 * A plugin has one panel at each place, so this shows those of several parts as one.
 * @param {Page} page @param {(Promise<{mount(root: HTMLElement, page: Page): unknown}> | Falsy)[]} parts
 */
async function together(page, ...parts) {
  const box = h("div", { style: { display: "contents" } });
  for (const part of parts) {
    if (!part) continue;
    const { mount } = await page.load(part);
    await mount(box.appendChild(h("div", { style: { display: "contents" } })), page);
  }
  return box.hasChildNodes() && box;
}

/** @param {Config} config */
const hasDocuments = (config) => Object.keys(config.documents).length > 0;

/** @param {Page<Config>} page */
const documents = ({ config }) => (hasDocuments(config) || Boolean(config.contact)) && import("./documents.js");

/** @param {Page<Config>} page */
const door = ({ config, ready, user }) =>
  config.registration === "approval" &&
  (user ? ready?.standing?.role && import("./join_count.js") : import("./ask.js"));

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
  link: () => import("./link.js"),
  members: (page) => (page.user ? import("./roster.js") : page.signInFirst()),
  NOT_ADMITTED: () => import("./waiting.js"),
  "join-requests": (page) => (page.user ? import("./join_queue.js") : page.signInFirst()),
};

/** @type {Panels<Config>} */
export const panels = {
  home: async (page) =>
    together(
      page,
      door(page),
      page.config.passkeys && page.user && (await isAtRisk(page)) && import("./passkeys.js"),
      documents(page),
    ),
  notice: ({ config, user }) => user && hasDocuments(config) && import("./agreement.js"),
  signin_way: async (page) => page.config.passkeys && !page.isNew && (await passkeys(page)).signInButton(page),
  account_way: async (page) => (await passkeys(page)).addButton(page, page.config.passkeys),
  signin: (page) => together(page, import("./link.js"), documents(page)),
  staff_tabs: (page) =>
    together(page, page.config.registration !== true && import("./join_count.js"), import("./roster.js")),
  staff_account: (page) => together(page, import("./roster_account.js"), import("./join_origin.js")),
  account: (page) => together(page, import("./other_device.js"), documents(page)),
};

/** This browser's token may now be another account's. @param {Page} page */
export const start = (page) => page.on("ACCOUNT_JOINED", () => location.reload());
