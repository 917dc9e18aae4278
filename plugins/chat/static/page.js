// The chat button, with its count of unread messages. The rest loads when it is first pressed.

import { button, h, redraw, svg } from "/web/kit.js";

export const words = {
  chat: ["Chat", "Sohbet"],
  unread: ["Chat, {count} unread", "Sohbet, {count} okunmamış"],
};

export const inbox = { unread: [], changed: new EventTarget() };

export function setUnread(messages) {
  inbox.unread = messages;
  inbox.changed.dispatchEvent(new Event("change"));
}

export const isShown = (page, { channel_id, slot }) => channel_id === page.channelId && (!slot || slot === page.slot);

export const countBadge = (count) => count > 0 && h("b", { style: { color: "var(--tea)" } }, count);

/** `handle` is given a test for the messages that have gone. */
export function onDeleted(page, handle) {
  page.on("MESSAGE_DELETE", ({ id }) => handle((each) => each.id === id));
  page.on("MESSAGE_DELETE_BULK", ({ author_id }) => handle((each) => each.author.id === author_id));
}

export function start(page) {
  page.on("MESSAGE_CREATE", (message) => message.author.id === page.user?.id || setUnread([...inbox.unread.slice(-98), message]));
  onDeleted(page, (isGone) => setUnread(inbox.unread.filter((each) => !isGone(each))));
  page.on("account", () => setUnread([]));
}

function chatButton(page) {
  let chat;
  const toggle = async () => (chat ??= (await page.load(import("./window.js"))).chatWindow(opener, page)).toggle();
  const opener = button("", toggle, { class: "chat-button", "aria-expanded": false });
  const icon = svg("svg", { width: 20, viewBox: "0 0 24 24", fill: "none", stroke: "currentColor", "stroke-width": 2 }, svg("path", { d: "M4 5h16v11H10l-5 4v-4H4z" }));
  const draw = () => {
    const count = inbox.unread.filter((message) => isShown(page, message)).length;
    opener.setAttribute("aria-label", count ? page.t("unread", { count }) : page.t("chat"));
    redraw(opener, icon, !page.slot && page.t("chat"), countBadge(count));
  };
  inbox.changed.addEventListener("change", draw, { signal: page.signal });
  draw();
  return opener;
}

export const panels = {
  table: chatButton,
  room: chatButton,
  person: ({ user }) => user && import("./person.js"),
  account: () => import("./blocks.js"),
};
