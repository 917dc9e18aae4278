// The chat button with its count of unread messages. The rest loads when it is first pressed.

import { h } from "/web/kit.js";

export const words = {
  chat: ["Chat", "Sohbet"],
  unread: ["Chat, {count} unread", "Sohbet, {count} okunmamış"],
};

/** Unread messages, each as `{id, channel_id, slot}`. */
export const inbox = { unread: [], changed: new EventTarget() };

export function setUnread(unread) {
  inbox.unread = unread;
  inbox.changed.dispatchEvent(new Event("change"));
}

export function start(page) {
  page.on("MESSAGE_CREATE", ({ id, channel_id, slot, author }) => {
    if (author.id !== page.user?.id) setUnread([...inbox.unread.slice(-98), { id, channel_id, slot }]);
  });
  page.on("MESSAGE_DELETE", ({ id }) => setUnread(inbox.unread.filter((each) => each.id !== id)));
  page.on("account", () => setUnread([]));
}

export const panels = {
  table: () => import("./button.js"),
  room: () => import("./button.js"),
  person: ({ user, person }) => user && import("./person.js"),
  account: () => import("./blocks.js"),
};

export const isShown = (page, { channel_id, slot }) =>
  channel_id === page.channelId && (slot === null || slot === page.slot);

export const countBadge = (count) => count > 0 && h("span", { class: "chat-count" }, count);
