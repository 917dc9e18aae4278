// The reader's notifications and their choices, and the staff's form for an announcement.

import { button, dateAndTime, field, form, h, redraw, report, submit, toast } from "/web/kit.js";

/** @import { Api, Child, Page } from "/web/kit.js" */

export const words = {
  empty: ["Nothing in the last 30 days.", "Son 30 günde bildirim yok."],
  kinds: ["Tell me about", "Şunları bildir"],
  quiet: ["Quiet hours, except for a game that I am playing", "Sessiz saatler (oynadığım oyun hariç)"],
  from: ["From", "Başlangıç"],
  until: ["Until", "Bitiş"],
  save: ["Save", "Kaydet"],
  saved: ["Saved.", "Kaydedildi."],
  announce: ["Announcement", "Duyuru"],
  pin: ["Pin and send", "Sabitle ve gönder"],
  unpin: ["Take down", "Kaldır"],
};

/** @param {string} title @param {...Child} children */
const card = (title, ...children) => h("section", { class: "card stack" }, h("h2", {}, title), children);

/** @param {string} label @param {string} name @param {boolean} checked */
const checkbox = (label, name, checked) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", name, checked }), label);

/** @param {Page} page @param {Record<string, string>} switches */
function choices(page, switches) {
  const { t } = page;
  const muted = /** @type {string[]} */ (page.settings?.muted_notifications ?? []);
  const quiet = /** @type {{start: string, end: string} | null} */ (page.settings?.quiet_hours ?? null);
  /** @param {Record<string, string>} values */
  async function save(values) {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    await page.updateSettings({
      muted_notifications: Object.keys(switches).filter((name) => !values[name]),
      quiet_hours: values.quiet ? { start: values.start, end: values.end, time_zone: timeZone } : null,
    });
    toast(t("saved"));
  }
  const kinds = Object.entries(switches).map(([name, label]) => checkbox(label, name, !muted.includes(name)));
  const hours = h(
    "div",
    { class: "row" },
    field(t("from"), { type: "time", name: "start", required: true, value: quiet?.start ?? "23:00" }),
    field(t("until"), { type: "time", name: "end", required: true, value: quiet?.end ?? "08:00" }),
  );
  return card(t("kinds"), form(save, kinds, checkbox(t("quiet"), "quiet", Boolean(quiet)), hours, submit(t("save"))));
}

/** @param {Page} page */
function announcing({ api, t }) {
  /** @param {Record<string, string>} values */
  async function pin({ text = "", until = "" }) {
    await api("PUT", "/admin/announcement", { text, until: new Date(until).toISOString() });
    toast(t("saved"));
  }
  async function unpin() {
    await api("DELETE", "/admin/announcement");
    toast(t("saved"));
  }
  const fields = [
    field(t("announce"), { name: "text", required: true, maxlength: 300 }),
    field(t("until"), { type: "datetime-local", name: "until", required: true }),
  ];
  return card(
    t("announce"),
    form(pin, fields, h("div", { class: "row" }, submit(t("pin")), button(t("unpin"), unpin))),
  );
}

/** @param {Api.NotificationsNotification} notification @param {string | undefined} text */
const line = ({ link, read, created_at }, text) =>
  text &&
  h(
    "p",
    { style: { "overflow-wrap": "anywhere" } },
    h("a", { href: new URL(link, location.origin).hash || "#/" }, read ? text : h("b", {}, text)),
    h("br", {}),
    h("small", {}, dateAndTime(created_at)),
  );

/** @param {HTMLElement} root @param {Page} page */
export async function mount(root, page) {
  const { api, t } = page;
  const language = document.documentElement.lang;
  const list = h("section", { class: "card stack" });
  async function refresh() {
    const { notifications, texts } = await api("GET", `/users/@me/notifications?language=${language}`);
    const [newest] = notifications;
    redraw(list, newest ? notifications.map((each) => line(each, texts[each.id])) : h("p", {}, t("empty")));
    if (newest && !newest.read && !document.hidden)
      await api("POST", "/users/@me/notifications/read", { id: newest.id });
    if (!document.hidden) document.dispatchEvent(new Event("notificationsread"));
  }
  const [options, { pushCard }] = await Promise.all([
    api("GET", `/notifications/options?language=${language}`),
    page.load(import("./push.js")),
    refresh(),
  ]);
  page.on("NOTIFICATION_CREATE", () => refresh().catch(report));
  const parts = [await pushCard(page, options.vapid_key), list, choices(page, options.switches)];
  const isAdmin = page.ready?.standing?.role === "admin";
  redraw(root, h("div", { class: "narrow stack" }, h("h1", {}, t("title")), parts, isAdmin && announcing(page)));
}
