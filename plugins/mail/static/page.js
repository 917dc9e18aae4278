// What mail adds to the page: the screens that its links lead to, and a way to ask for those links.

import { h, toast } from "/web/kit.js";

/** @import { Page, Panels, Screens } from "/web/kit.js" */

export const words = {
  "verify.sent": [
    "We have emailed you a link to verify your address.",
    "Adresini doğrulaman için e-postana bir bağlantı gönderdik.",
  ],
  forgot: ["Forgot your password?", "Şifreni mi unuttun?"],
};

const load = () => import("./screens.js");

/** @type {Screens} */
export const screens = { forgot: load, reset: load, verify: load };

/** @type {Panels} */
export const panels = {
  signin: ({ t }) => h("a", { href: "#/forgot" }, t("forgot")),
  account: ({ user }) => user?.email && !user.verified && import("./unverified.js"),
};

/** @param {Page} page */
export function start(page) {
  page.on("user", ({ emailChanged }) => emailChanged && toast(page.t("verify.sent")));
}
