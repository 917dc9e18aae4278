// The chat button, with its count of unread messages. The rest loads when it is first pressed.

import { button, redraw, svg } from "/web/kit.js";
import { countBadge, Inbox } from "./inbox.js";

/** @import { Page, Panels } from "/web/kit.js" */
/** @import { Kept, RoomPage } from "./inbox.js" */

export const words = {
  chat: ["Chat", "Sohbet"],
  unread: ["Chat, {count} unread", "Sohbet, {count} okunmamış"],
};

/** The screen on which the window was left open. It opens again when that is drawn anew, as for a rematch. */
let openAt = "";

/** @param {Page<object, Kept>} page */
export function start(page) {
  page.on("account", () => page.store.get("draft")?.userId === page.user?.id || page.store.set("draft", null));
}

/** @param {RoomPage} page */
function chatButton(page) {
  const inbox = new Inbox(page);
  const here = [page.user?.id, page.channelId, page.slot].join();
  /** @type {Promise<{show: (open: boolean, asked: boolean) => void}> | undefined} */
  let chat;
  /** @param {boolean} open */
  async function show(open, asked = true) {
    openAt = open ? here : "";
    chat ??= page.load(import("./window.js")).then(({ chatWindow }) => chatWindow(page, inbox, () => show(false)));
    (await chat).show(open, asked);
    opener.setAttribute("aria-expanded", String(open));
    if (!open) opener.focus();
  }
  const opener = button("", () => show(openAt !== here), { class: "chat-button", "aria-expanded": false });
  const icon = svg(
    "svg",
    { width: 20, viewBox: "0 0 24 24", fill: "none", stroke: "currentColor", "stroke-width": 2 },
    svg("path", { d: "M4 5h16v11H10l-5 4v-4H4z" }),
  );
  const draw = () => {
    const count = inbox.unread.length;
    opener.setAttribute("aria-label", count ? page.t("unread", { count }) : page.t("chat"));
    redraw(opener, icon, !page.slot && page.t("chat"), countBadge(count));
  };
  inbox.addEventListener("change", draw);
  draw();
  if (openAt === here) show(true, false);
  return opener;
}

/** @type {Panels<object, Kept>} */
export const panels = {
  table: chatButton,
  room: chatButton,
  person: ({ user }) => user && import("./person.js"),
  account: () => import("./blocks.js"),
};
