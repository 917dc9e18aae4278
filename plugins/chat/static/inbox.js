// The messages that the reader has not seen, which the button counts and the window marks as read.

import { h } from "/web/kit.js";

/** @import { Api, Page, PageAt } from "/web/kit.js" */

/** @typedef {PageAt<"room", object, {draft: string}>} RoomPage */
/** @typedef {(message: Api.ChatMessage) => boolean} IsGone */

/** @type {{unread: Api.ChatMessage[], changed: EventTarget}} */
export const inbox = { unread: [], changed: new EventTarget() };

/** @param {Api.ChatMessage[]} messages */
export function setUnread(messages) {
  inbox.unread = messages;
  inbox.changed.dispatchEvent(new Event("change"));
}

/** @param {RoomPage} page @param {Api.ChatMessage} message */
export const isShown = (page, { channel_id, slot }) => channel_id === page.channelId && (!slot || slot === page.slot);

/** @param {number} count */
export const countBadge = (count) => count > 0 && h("b", { style: { color: "var(--tea)" } }, count);

/**
 * `handle` is given a test for the messages that have gone.
 * @param {Pick<Page, "on">} page @param {(isGone: IsGone) => void} handle
 */
export function onDeleted(page, handle) {
  page.on("MESSAGE_DELETE", ({ id }) => handle((each) => each.id === id));
  page.on("MESSAGE_DELETE_BULK", ({ author_id }) => handle((each) => each.author.id === author_id));
}
