// The reader's list as the server has it, and a person's row with what can be done about them.

import { button, h, locale, person, report } from "/web/kit.js";
import { askGame } from "./challenge.js";

/** @import { Api, Child, Page } from "/web/kit.js" */

/** @typedef {Api.FriendsEntry} Entry */

/**
 * Calls `draw` with the whole list, those who are online first: once it is read, and after each change.
 * @param {Page} page @param {(entries: Entry[]) => unknown} draw
 */
export async function followList(page, draw) {
  /** @type {Map<string, Entry>} */
  let entries = new Map();
  /** @type {Set<Entry[]>} What has been dispatched since each unanswered request was sent. */
  const readings = new Set();
  /** @param {Entry} one @param {Entry} other */
  const order = (one, other) =>
    Number(other.online) - Number(one.online) || page.nameOf(one.user).localeCompare(page.nameOf(other.user), locale);
  const show = () => readings.size || draw([...entries.values()].filter(({ state }) => state).sort(order));
  async function read() {
    /** @type {Entry[]} */
    const since = [];
    readings.add(since);
    const { friends } = await page.api("GET", "/users/@me/friends").finally(() => readings.delete(since));
    entries = new Map([...friends, ...since].map((entry) => [entry.user.id, entry]));
    show();
  }
  page.on("FRIEND_UPDATE", (entry) => {
    for (const since of readings) since.push(entry);
    entries.set(entry.user.id, entry);
    show();
  });
  page.on("READY", () => read().catch((error) => report(error, () => {})));
  await read();
}

/** The entry of someone who may not be in the list. @param {Entry[]} entries @param {Entry["user"]} user @returns {Entry} */
export const entryOf = (entries, user) =>
  entries.find((entry) => entry.user.id === user.id) ?? { user, state: null, online: false };

/** @param {Page} page @param {Entry} entry */
export function standing({ t, game }, { state, online, table }) {
  if (table) return t(`state.${table.status}`, { game: game(table.game).title });
  if (state === "friend") return t(online ? "state.online" : "state.offline");
  return state && t(`state.${state}`);
}

/** @param {Page} page @param {Entry} entry */
export function actions(page, { user, state, table }) {
  const { t, api } = page;
  const path = /** @type {const} */ (`/users/@me/friends/${user.id}`);
  /** @param {string} key @param {() => unknown} work @param {boolean} [primary] */
  const action = (key, work, primary) =>
    button(t(key), work, {
      class: [primary && "primary"],
      "data-key": `${key} ${user.id}`,
      "aria-label": t("for", { action: t(key), name: page.nameOf(user) }),
    });
  const [ask, end] = [() => api("PUT", path), () => api("DELETE", path)];
  if (state === "incoming") return [action("accept", ask, true), action("decline", end)];
  if (state === "outgoing") return [action("withdraw", end)];
  if (state === null) return [action("add", ask, true)];
  return [
    table && action("visit", () => page.goToTable(table.channel_id, table.slot)),
    action("invite", () => askGame(page, user), !table),
  ];
}

/** @param {Page} page @param {Entry["user"]} user @param {Child} [note] */
export const profileLink = (page, user, note) =>
  h(
    "a",
    { class: "friend-name", href: `#/profile/${user.id}`, "data-key": `profile ${user.id}` },
    person({ name: page.nameOf(user) }),
    note && h("small", {}, note),
  );

/** @param {Page} page @param {Entry[]} entries */
export const rows = (page, entries) =>
  h(
    "ul",
    { class: "friends" },
    entries.map((entry) =>
      h(
        "li",
        { class: [entry.online && "online"] },
        profileLink(page, entry.user, standing(page, entry)),
        h("span", { class: "row" }, actions(page, entry)),
      ),
    ),
  );
