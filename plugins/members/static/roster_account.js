// On the staff's page of an account: a sign-in link for it, and joining a guest to it.

import { button, dialog, field, form, h, redraw, shareLink, submit, toast } from "/web/kit.js";
import { openSheet } from "./cards.js";
import { qrCode } from "./qr.js";

/** @import { Api, PageAt } from "/web/kit.js" */

export { words } from "./roster_words.js";

/** @param {Api.PartialUser} user */
const fullName = (user) => `${user.global_name ?? user.username} #${user.discriminator}`;

/** @param {PageAt<"staff_account">} page */
async function showLink(page) {
  const { api, standing, t } = page;
  await page.load(import("./qr.js"));
  const made = await api("POST", `/admin/users/${standing.user.id}/sign-in-link`);
  const asCard = button(t("member.card"), () => openSheet(page, [standing.user], made));
  dialog(fullName(standing.user), h("p", {}, t("member.link.how")), qrCode(page, made), shareLink(made.url), asCard);
}

/** @param {PageAt<"staff_account">} page */
function findGuest({ api, go, standing: { user: member }, t }) {
  const found = h("div", { class: "stack" });
  /** @param {Api.PartialUser} guest */
  function ask(guest) {
    const warning = t("joining.ask", { guest: fullName(guest), member: fullName(member) });
    redraw(
      found,
      h("p", { class: "warning" }, warning),
      button(t("joining.do"), () => join(guest), { class: "primary" }),
    );
  }
  /** @param {Api.PartialUser} guest */
  async function join(guest) {
    const { id } = await api("POST", `/admin/users/${member.id}/join`, { guest_id: guest.id });
    box.close();
    go(`#/admin/accounts/${id}`, { replace: true });
    toast(t("joining.done"));
  }
  /** @param {Record<string, string>} values */
  async function search({ query }) {
    const { users } = await api("GET", `/admin/users?${new URLSearchParams({ query })}`);
    const guests = users.filter((each) => each.id !== member.id && !each.email);
    const choices = guests.map((guest) => button(fullName(guest), () => ask(guest)));
    redraw(found, choices.length ? choices : h("p", { class: "muted" }, t("joining.nobody")));
  }
  const input = field(t("joining.guest"), { name: "query", type: "search", required: true, maxlength: 64 });
  const box = dialog(t("joining.title"), form(search, input, submit(t("joining.search"))), found);
}

/** @param {HTMLElement} root @param {PageAt<"staff_account">} page */
export function mount(root, page) {
  const { ready, standing, t } = page;
  if (ready?.standing?.role !== "admin" || standing.role === "admin") return;
  const actions = [button(t("member.link"), () => showLink(page)), button(t("joining.title"), () => findGuest(page))];
  const title = t("member.title");
  redraw(
    root,
    h("section", { class: "card stack", "aria-label": title }, h("h2", {}, title), h("div", { class: "row" }, actions)),
  );
}
