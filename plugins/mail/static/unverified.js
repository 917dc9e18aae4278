// The card in an account whose email is not verified yet.

import { button, h, must, redraw, toast } from "/web/kit.js";

/** @import { Page } from "/web/kit.js" */

export const words = {
  "verify.title": ["Verify your email", "E-postanı doğrula"],
  "verify.how": ["Open the link that we sent to {email}.", "{email} adresine gönderdiğimiz bağlantıyı aç."],
  "verify.resend": ["Send the link again", "Bağlantıyı yeniden gönder"],
};

/** @param {HTMLElement} root @param {Page} page */
export function mount(root, { api, t, user }) {
  async function resend() {
    await api("POST", "/auth/verify/resend");
    toast(t("verify.sent"));
  }
  const parts = [
    h("h2", {}, t("verify.title")),
    h("p", {}, t("verify.how", must(user))),
    button(t("verify.resend"), resend),
  ];
  redraw(root, h("section", { class: "card stack" }, parts));
}
