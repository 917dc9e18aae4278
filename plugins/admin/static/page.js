// What admin adds to the page: the staff's screens, reporting someone, and news of a mute.

import { h, toast } from "/web/kit.js";

/** @import { Page, Panels, Screens } from "/web/kit.js" */

export const words = {
  staff: ["Staff", "Yönetim"],
  "muted.now": ["The staff have muted you: {reason}", "Yönetim seni susturdu: {reason}"],
  "error.ACCOUNT_SUSPENDED": [
    "This account is suspended. Reason: {reason}",
    "Bu hesap askıya alındı. Nedeni: {reason}",
  ],
  "error.ACCOUNT_SUSPENDED.until": [
    "This account is suspended until {until}. Reason: {reason}",
    "Bu hesap askıya alındı (bitiş: {until}). Nedeni: {reason}",
  ],
  "error.ACCOUNT_MUTED": ["You are muted. Reason: {reason}", "Susturuldun. Nedeni: {reason}"],
  "error.ACCOUNT_MUTED.until": [
    "You are muted until {until}. Reason: {reason}",
    "Susturuldun (bitiş: {until}). Nedeni: {reason}",
  ],
  "error.REGISTRATION_HELD": [
    "New accounts from this network are held back until {until}.",
    "Bu ağdan yeni hesap açılması durduruldu (bitiş: {until}).",
  ],
};

/** @type {Screens} */
export const screens = {
  admin: (page) => (page.user ? import("./staff.js") : page.signInFirst()),
  "new-password": () => import("./new_password.js"),
};

/** @type {Panels} */
export const panels = {
  menu: ({ ready, t }) => ready?.standing?.role && h("a", { href: "#/admin" }, t("staff")),
  person: ({ user, person }) => user && user.id !== person.id && import("./person.js"),
};

/** @param {Page} page */
export function start(page) {
  page.on("STANDING_UPDATE", (standing) => {
    if (standing.mute) toast(page.t("muted.now", standing.mute));
    if (page.ready) page.ready.standing = standing;
  });
}
