// The account page's card that signs the account in on another device.

import { button, dialog, h, redraw, shareLink } from "/web/kit.js";
import { qrCode } from "./qr.js";

/** @import { Page } from "/web/kit.js" */

export const words = {
  "device.title": ["Another device", "Başka bir cihaz"],
  "device.make": ["Sign in on another device", "Başka bir cihazda giriş yap"],
  "device.how": [
    "Scan this with the other device, or open the link there. It works once, for 10 minutes. Whoever has it gets your account, so send it to nobody.",
    "Bunu öteki cihazla okut ya da bağlantıyı orada aç. 10 dakika içinde bir kez çalışır. Eline geçen hesabına girer; kimseye gönderme.",
  ],
  "device.home_screen": [
    "For an iPhone’s home screen, copy the link, open the site from there, tap Sign in, and choose “I have a card or a link”.",
    "iPhone’un ana ekranı için bağlantıyı kopyala, siteyi oradan aç, Giriş yap’a dokun ve “Kartım ya da bağlantım var”ı seç.",
  ],
};

/** @param {HTMLElement} root @param {Page} page */
export function mount(root, page) {
  const { api, t } = page;
  /** @param {{current_password: string}} given */
  async function show({ current_password }) {
    const [made] = await Promise.all([
      api("POST", "/users/@me/sign-in-link", { current_password }),
      page.load(import("./qr.js")),
    ]);
    /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"))?.close();
    const homeScreen = "standalone" in navigator && h("small", {}, t("device.home_screen"));
    dialog(t("device.title"), h("p", {}, t("device.how")), qrCode(page, made), shareLink(made.url), homeScreen);
    return false;
  }
  redraw(
    root,
    h(
      "section",
      { class: "card stack", "aria-label": t("device.title") },
      h("h2", {}, t("device.title")),
      button(t("device.make"), () => page.addWayIn(show)),
    ),
  );
}
