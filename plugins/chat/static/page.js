// The chat button, with its count of unread messages. The rest loads when it is first pressed.

import { button, redraw, svg } from "/web/kit.js";
import { countBadge, inbox, isShown, onDeleted, setUnread } from "./inbox.js";

/** @import { Page, Panels } from "/web/kit.js" */
/** @import { RoomPage } from "./inbox.js" */

export const words = {
  chat: ["Chat", "Sohbet"],
  unread: ["Chat, {count} unread", "Sohbet, {count} okunmamış"],
};

/** @param {Page} page */
export function start(page) {
  page.on(
    "MESSAGE_CREATE",
    (message) => message.author.id === page.user?.id || setUnread([...inbox.unread.slice(-98), message]),
  );
  onDeleted(page, (isGone) => setUnread(inbox.unread.filter((each) => !isGone(each))));
  page.on("account", () => setUnread([]));
}

/** @param {RoomPage} page */
function chatButton(page) {
  /** @type {{toggle: () => Promise<void>} | undefined} */
  let chat;
  async function toggle() {
    chat ??= (await page.load(import("./window.js"))).chatWindow(opener, page);
    await chat.toggle();
  }
  const opener = button("", toggle, { class: "chat-button", "aria-expanded": false });
  const icon = svg(
    "svg",
    { width: 20, viewBox: "0 0 24 24", fill: "none", stroke: "currentColor", "stroke-width": 2 },
    svg("path", { d: "M4 5h16v11H10l-5 4v-4H4z" }),
  );
  const draw = () => {
    const count = inbox.unread.filter((message) => isShown(page, message)).length;
    opener.setAttribute("aria-label", count ? page.t("unread", { count }) : page.t("chat"));
    redraw(opener, icon, !page.slot && page.t("chat"), countBadge(count));
  };
  inbox.changed.addEventListener("change", draw, { signal: page.signal });
  draw();
  return opener;
}

/** @type {Panels<object, {draft: string}>} */
export const panels = {
  table: chatButton,
  room: chatButton,
  person: ({ user }) => user && import("./person.js"),
  account: () => import("./blocks.js"),
};
