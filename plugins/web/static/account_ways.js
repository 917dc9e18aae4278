// The account screen's cards for the ways in, and for the devices that are signed in.

import { api, isRefusal } from "./api.js";
import { h, redraw } from "./dom.js";
import { addWords, dateAndTime, t } from "./language.js";
import { currentPasswordField, deviceName } from "./new_way.js";
import { panels, wordsOf } from "./plugins.js";
import { showScreen } from "./router.js";
import { button, confirm, dialog, form, submit } from "./widgets.js";

/** @import { Api, Child } from "/web/kit.js" */

export const words = {
  "ways.title": ["Ways to sign in", "Giriş yolların"],
  "ways.none": [
    "You have none yet. If this device is lost or cleared, you cannot sign in again by yourself.",
    "Henüz yok. Bu cihaz kaybolur ya da temizlenirse kendi başına yeniden giriş yapamazsın.",
  ],
  "ways.password": ["Password for {name}", "{name} için şifre"],
  "ways.added": ["Added: {time}", "Eklendi: {time}"],
  "ways.broken": ["This no longer works here.", "Bu artık burada çalışmıyor."],
  "ways.remove": ["Remove", "Kaldır"],
  "ways.remove.named": ["Remove: {name}", "Kaldır: {name}"],
  "ways.remove.anyway": ["Remove it anyway", "Yine de kaldır"],
  "error.LAST_WAY_IN": [
    "This is your last way to sign in. Without it, you cannot get back in once you are signed out.",
    "Bu, son giriş yolun. O olmadan, çıkış yaptıktan sonra yeniden giremezsin.",
  ],
  "error.UNKNOWN_WAY_IN": ["That has been removed already.", "Bu zaten kaldırılmış."],
  "error.UNKNOWN_DEVICE": ["That device is signed out already.", "O cihazdan zaten çıkış yapılmış."],
  "devices.title": ["Signed-in devices", "Giriş yapılmış cihazlar"],
  "devices.this": ["This device", "Bu cihaz"],
  "devices.since": ["Signed in: {time}", "Giriş: {time}"],
  "devices.remove": ["Sign it out", "Çıkışını yap"],
  "devices.remove.named": ["Sign it out: {name}", "Çıkışını yap: {name}"],
  "devices.remove.ask": ["Sign {name} out?", "{name} cihazından çıkış yapılsın mı?"],
};
addWords(words);

/** @param {string} title @param {...Child} children */
export const card = (title, ...children) =>
  h("section", { class: "card stack", "aria-label": title }, h("h2", {}, title), children);

/** @param {string} name @param {Child} detail @param {Child} control */
const entry = (name, detail, control) =>
  h("li", { class: "entry" }, h("div", {}, h("bdi", {}, name), h("small", {}, detail)), control);

/** @param {Api.ListedWay} way */
function wayName({ plugin, kind, name }) {
  const own = plugin ? wordsOf(plugin) : null;
  if (own?.has(`way.${kind}`)) return own(`way.${kind}`, { name });
  return plugin ? name : t("ways.password", { name });
}

/** @param {Api.WayList} list @param {AbortSignal} signal */
export function waysCard({ ways, has_password }, signal) {
  /** @param {Api.ListedWay} way */
  function row(way) {
    const name = wayName(way);
    const remove = () =>
      askRemoval(way, has_password, way.works && ways.every((other) => other === way || !other.works));
    const label = { class: "small", "aria-label": t("ways.remove.named", { name }) };
    const added = way.created_at && t("ways.added", { time: dateAndTime(way.created_at) });
    return entry(name, way.works ? added : t("ways.broken"), button(t("ways.remove"), remove, label));
  }
  return card(
    t("ways.title"),
    ways.length ? h("ul", { class: "stack" }, ways.map(row)) : h("p", { class: "muted" }, t("ways.none")),
    panels("account_way", signal),
  );
}

/** @param {Api.ListedWay} way @param {boolean} hasPassword @param {boolean} isLast */
function askRemoval(way, hasPassword, isLast) {
  /** @param {Record<string, string>} values */
  async function remove({ current_password }) {
    try {
      await api("DELETE", `/users/@me/ways-in/${way.id}`, { current_password, even_if_last: isLast });
    } catch (error) {
      // Another device has removed the others since this screen was drawn.
      if (!isRefusal(error, "LAST_WAY_IN")) throw error;
      box.close();
      return askRemoval(way, hasPassword, true);
    }
    showScreen();
  }
  const box = dialog(
    wayName(way),
    isLast && h("p", { class: "warning" }, t("error.LAST_WAY_IN")),
    form(remove, hasPassword && currentPasswordField(), submit(t(isLast ? "ways.remove.anyway" : "ways.remove"))),
  );
}

/** @param {Api.DeviceList} first */
export function devicesCard(first) {
  const list = h("ul", { class: "stack" });
  /** @param {string} id @param {string} name */
  async function signOut(id, name) {
    if (!(await confirm(t("devices.remove.ask", { name }), t("devices.remove")))) return;
    try {
      await api("DELETE", `/users/@me/devices/${id}`);
    } finally {
      draw(await api("GET", "/users/@me/devices"));
    }
  }
  /** @param {Api.DeviceList} given */
  function draw({ devices, current }) {
    const rows = devices.map(({ id, created_at, user_agent }) => {
      const name = deviceName(user_agent);
      const label = { class: "small", "data-key": id, "aria-label": t("devices.remove.named", { name }) };
      const control =
        id === current
          ? h("strong", {}, t("devices.this"))
          : button(t("devices.remove"), () => signOut(id, name), label);
      return entry(name, t("devices.since", { time: dateAndTime(created_at) }), control);
    });
    redraw(list, rows);
  }
  draw(first);
  return card(t("devices.title"), list);
}
