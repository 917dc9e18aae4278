// Where a stranger asks to join, on the home page of a site that needs approval.

import { field, form, h, isRefusal, redraw, submit } from "/web/kit.js";

/** @import { Page, Translate } from "/web/kit.js" */

export const words = {
  "ask.title": ["Ask to join", "Katılmak için başvur"],
  "ask.name": ["Your name", "Adın"],
  "ask.about": ["A line about yourself", "Kendini bir cümleyle tanıt"],
  "ask.send": ["Send my request", "Başvurumu gönder"],
  "ask.email": ["Ask with an email and a password", "E-posta ve şifreyle başvur"],
  "invalid.about": ["Write a few words, on one line.", "Tek satırda birkaç kelime yaz."],
};

/** @type {Promise<unknown>} */
let asking = Promise.resolve();

/** Resolves once the line that was typed here has been sent, or has failed. */
export const asked = () => asking.catch(() => {});

/** @param {Translate} t @param {string} [value] */
export const aboutField = (t, value) =>
  field(t("ask.about"), { name: "about", value, required: true, maxlength: 300, autocomplete: "off" });

/** @param {Page} page @param {string} about */
export const introduce = ({ api }, about) =>
  api("PUT", "/users/@me/join-request", { about: about.replace(/\s+/g, " ") });

/** @param {HTMLElement} root @param {Page} page */
export function mount(root, page) {
  const { t } = page;
  /** @param {Record<string, string>} values */
  async function ask({ name, about }) {
    await page.ensureAccount(name).catch((error) => isRefusal(error, "NOT_ADMITTED") || Promise.reject(error));
    await introduce(page, about);
  }
  const name = field(t("ask.name"), { name: "name", required: true, maxlength: 32, autocomplete: "name" });
  redraw(
    root,
    h(
      "section",
      { class: "card stack", "aria-label": t("ask.title") },
      h("h2", {}, t("ask.title")),
      form((values) => (asking = ask(values)), name, aboutField(t), submit(t("ask.send"))),
      h("a", { href: "#/signin/new" }, t("ask.email")),
    ),
  );
}
