// A sheet of sign-in cards, which is all that the page prints while it is open.

import { button, dateAndTime, h, isRefusal, locale } from "/web/kit.js";
import { qrCode } from "./qr.js";

/** @import { Api, Page } from "/web/kit.js" */

export const words = {
  "card.how": [
    "Point your phone’s camera at the code, open the link, and tap Sign in.",
    "Telefonunun kamerasını koda tut, bağlantıyı aç ve Giriş yap’a dokun.",
  ],
  "card.until": ["It works once, until {day}. Show it to nobody.", "Bir kez çalışır. Bitiş: {day}. Kimseye gösterme."],
};

/** @param {Api.PartialUser} user */
const nameOf = (user) => user.global_name ?? user.username;

/** @param {Page} page @param {Api.PartialUser} user @param {Api.MembersSignInLink} made */
function card(page, user, made) {
  const { t } = page;
  return h(
    "article",
    { class: "member-card" },
    qrCode(page, made),
    h(
      "div",
      {},
      h("small", {}, document.title),
      h("h3", {}, h("bdi", {}, nameOf(user)), h("small", {}, ` #${user.discriminator}`)),
      h("p", {}, t("card.how")),
      h("p", {}, t("card.until", { day: dateAndTime(made.expires_at) })),
    ),
    h("code", {}, made.url),
  );
}

/** A long sheet outruns the Admin API's limit. @param {Page} page @param {string} id */
async function makeLink({ api }, id) {
  for (;;) {
    try {
      return await api("POST", `/admin/users/${id}/sign-in-link`);
    } catch (error) {
      if (!isRefusal(error, "RATE_LIMITED")) throw error;
      const seconds = Math.max(1, error.retry_after ?? 1);
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    }
  }
}

/**
 * Resolves once the sheet is closed. A link is made for each of the users, unless one is `given`.
 * @param {Page} page @param {Api.PartialUser[]} users @param {Api.MembersSignInLink} [given]
 */
export async function openSheet(page, users, given) {
  const { t, signal } = page;
  await Promise.all([page.load(import("./qr.js")), page.load(import("./cards.js"))]);
  const status = h("p", { role: "status" });
  const cards = h("div", { class: "member-cards" });
  const printing = button(t("cards.print"), () => print(), { class: "primary", disabled: true });
  const closing = button(t("cards.close"), () => sheet.close());
  const bar = h("header", { class: "stack" }, status, h("div", { class: "row" }, printing, closing));
  /** @type {HTMLDialogElement} */
  const sheet = h("dialog", { class: "member-sheet", "aria-label": t("cards.title") }, bar, cards);
  const closed = new Promise((resolve) => sheet.addEventListener("close", resolve));
  signal.addEventListener("abort", () => sheet.close());
  document.body.append(sheet);
  document.documentElement.classList.add("member-printing");
  sheet.showModal();
  for (const user of [...users].sort((a, b) => nameOf(a).localeCompare(nameOf(b), locale))) {
    if (!sheet.open) break;
    try {
      cards.append(card(page, user, given ?? (await makeLink(page, user.id))));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      bar.append(h("small", { class: "fault" }, t("cards.skipped", { name: nameOf(user), why: error.explain() })));
    }
    status.textContent = t("cards.progress", { done: cards.children.length, count: users.length });
  }
  status.append(`. ${t("cards.once")}`);
  printing.disabled = false;
  await closed;
  document.documentElement.classList.remove("member-printing");
  sheet.remove();
}
