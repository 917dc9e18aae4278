// In a person's dialog: blocking them, deleting the message that was tapped, and muting them.

import { button, h, must, redraw } from "/web/kit.js";

/** @import { PageAt } from "/web/kit.js" */

export { words } from "./words.js";

const MUTE_SECONDS = [600, 86400];

/** @param {HTMLElement} root @param {Omit<PageAt<"person">, "store">} page */
export async function mount(root, page) {
  const { api, channelId, person, t, user } = page;
  const guildId = page.rooms.find((room) => room.channelId === channelId)?.guild.id;
  const isSelf = person.id === must(user).id;
  const [{ blocked }, { manage_messages: moderates }] = await Promise.all([
    api("GET", "/users/@me/blocks"),
    guildId ? api("GET", `/channels/${channelId}/chat-permissions`) : { manage_messages: false },
  ]);
  /** @param {string} key @param {() => Promise<unknown>} request */
  const action = (key, request) =>
    button(t(key), async () => {
      await request();
      page.close();
    });
  const block = /** @type {const} */ (`/users/@me/blocks/${person.id}`);
  const mute = /** @type {const} */ (`/guilds/${guildId}/mutes/${person.id}`);
  const isBlocked = blocked.some(({ id }) => id === person.id);
  const buttons = [
    person.messageId &&
      (isSelf || moderates) &&
      action("delete", () => api("DELETE", `/channels/${channelId}/messages/${person.messageId}`)),
    !isSelf && (isBlocked ? action("unblock", () => api("DELETE", block)) : action("block", () => api("PUT", block))),
    moderates &&
      !isSelf &&
      MUTE_SECONDS.map((seconds) => action(`mute.${seconds}`, () => api("PUT", mute, { seconds }))),
    moderates && !isSelf && action("unmute", () => api("DELETE", mute)),
  ];
  redraw(
    root,
    h("div", { class: "row chat-actions" }, buttons),
    !isSelf && h("p", { class: "muted" }, t("block.about")),
  );
}
