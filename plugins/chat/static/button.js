// The button that opens the chat window, at a table or in a room.

import { button, redraw, svg } from "/web/kit.js";
import { countBadge, inbox, isShown } from "./page.js";

export { words } from "./words.js";

const BUBBLE = "M4 5h16v11H10l-5 4v-4H4z";

export function mount(root, page) {
  let chat;
  const toggle = async () => {
    chat ??= (await import("./window.js")).chatWindow(opener, page);
    await chat.toggle();
  };
  const opener = button("", toggle, { class: "button chat-button", "aria-expanded": "false" });
  const draw = () => {
    const count = inbox.unread.filter((message) => isShown(page, message)).length;
    opener.setAttribute("aria-label", count ? page.t("unread", { count }) : page.t("chat"));
    const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: BUBBLE }));
    redraw(opener, icon, !page.slot && page.t("chat"), countBadge(count));
  };
  inbox.changed.addEventListener("change", draw, { signal: page.signal });
  draw();
  root.append(opener);
}
