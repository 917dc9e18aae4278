// The bell, and telling the server whether this tab is visible.

import { h, isRefusal, redraw, svg } from "/web/kit.js";

/** @import { Page, Panels, Screens } from "/web/kit.js" */

export const words = {
  title: ["Notifications", "Bildirimler"],
  unread: ["Notifications, {count} unread", "Bildirimler, {count} okunmamış"],
};

const TAB_STATE = 90;
const REPORT_MS = 30_000;

const changed = new EventTarget();
let unread = 0;

/** @param {number} count */
function setUnread(count) {
  unread = count;
  changed.dispatchEvent(new Event("change"));
}

/** For work that the next visit does again. @param {unknown} error */
function unlessRefused(error) {
  if (!isRefusal(error)) throw error;
}

/** @param {Page} page */
export function start(page) {
  const tab = Math.random().toString(36).slice(2);
  const report = () => page.send(TAB_STATE, { tab, visible: !document.hidden });
  document.addEventListener("visibilitychange", report);
  setInterval(report, REPORT_MS);
  page.on("online", report);
  page.on("READY", (ready) => setUnread(ready.unread_notifications ?? 0));
  document.addEventListener("notificationsread", () => setUnread(0));
  // The reader who is here can see that it is their turn.
  page.on("NOTIFICATION_CREATE", ({ key }) => key === "turn" || setUnread(unread + 1));
  page.on("NOTIFICATION_DELETE", ({ key, read }) => key === "turn" || read || setUnread(Math.max(0, unread - 1)));
  navigator.serviceWorker?.addEventListener("message", ({ data }) => page.go(data.open || "#/"));
}

/** @param {Page} page */
function bell({ t, signal }) {
  const element = h("a", { href: "#/notifications" });
  const icon = svg(
    "svg",
    { width: 20, height: 20, viewBox: "0 0 24 24", fill: "none", stroke: "currentColor", "stroke-width": 2 },
    svg("path", { d: "M4 18h16l-2-3v-5a6 6 0 0 0-12 0v5zM10 21h4" }),
  );
  function draw() {
    element.setAttribute("aria-label", unread ? t("unread", { count: unread }) : t("title"));
    redraw(element, icon, unread > 0 && h("b", {}, unread));
  }
  changed.addEventListener("change", draw, { signal });
  draw();
  return element;
}

/** @type {Screens} */
export const screens = { notifications: (page) => (page.user ? import("./screen.js") : page.signInFirst()) };

/** @type {Panels} */
export const panels = {
  menu: (page) => page.user && bell(page),
  home: (page) => page.user && import("./pinned.js"),
  // This place is drawn again for each account and language, both of which a subscription must follow.
  notice(page) {
    if (page.user && window.Notification?.permission === "granted")
      page
        .load(import("./push.js"))
        .then(({ renew }) => renew(page))
        .catch(unlessRefused);
    return null;
  },
};
