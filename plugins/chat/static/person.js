// In a person's dialog: blocking them, deleting the message that was tapped, and muting them.

import { button, h, redraw } from "/web/kit.js";

export { words } from "./words.js";

const MUTE_SECONDS = [600, 86400];

export async function mount(root, page) {
  const { api, channelId, person, t, user } = page;
  const guildId = page.rooms.find((room) => room.channelId === channelId)?.guild.id;
  const isSelf = person.id === user.id;
  const [{ blocked }, { manage_messages: moderates }] = await Promise.all([
    api("GET", "/users/@me/blocks"),
    guildId ? api("GET", `/channels/${channelId}/chat-permissions`) : {},
  ]);
  const action = (key, method, path, body) =>
    button(t(key), async () => {
      await api(method, path, body);
      page.close();
    });
  const block = `/users/@me/blocks/${person.id}`;
  const mute = `/guilds/${guildId}/mutes/${person.id}`;
  const isBlocked = blocked.some(({ id }) => id === person.id);
  const buttons = [
    person.messageId && (isSelf || moderates) && action("delete", "DELETE", `/channels/${channelId}/messages/${person.messageId}`),
    !isSelf && (isBlocked ? action("unblock", "DELETE", block) : action("block", "PUT", block)),
    moderates && !isSelf && MUTE_SECONDS.map((seconds) => action(`mute.${seconds}`, "PUT", mute, { seconds })),
    moderates && !isSelf && action("unmute", "DELETE", mute),
  ];
  redraw(root, h("div", { class: "row chat-actions" }, buttons), !isSelf && h("p", { class: "muted" }, t("block.about")));
}
