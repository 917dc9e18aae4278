// One account, and all that staff can do to it.

import { button, confirm, dialog, field, form, h, link, saveFile, shareLink, submit, toast } from "/web/kit.js";
import { card, changesTo, checkbox, facts, fullName, when } from "./parts.js";
import { reportList } from "./reports.js";
import { currentSanction, KINDS, sanctionButton } from "./sanctions.js";

/** @import { Api, Attributes, EventOn } from "/web/kit.js" */
/** @import { Staff } from "./parts.js" */

/** @param {Staff} page @param {string} id */
export async function showAccount(page, id) {
  const { api, role, t } = page;
  const isAdmin = role === "admin";
  const standing = await api("GET", `/admin/users/${id}/standing`);
  const account = isAdmin && (await api("GET", `/admin/users/${id}`));
  const { user } = standing;
  const may = !standing.role || (isAdmin && standing.role === "moderator");
  const summary = card(
    fullName(user),
    facts(
      [t("account.id"), id],
      [t("account.username"), user.username],
      account && [t("account.email"), account.email ?? (account.verified ? "–" : t("account.guest"))],
      [t("account.created"), when(standing.created_at)],
      [t("account.role"), t(`role.${standing.role ?? "none"}`)],
    ),
    KINDS.map((kind) => standing[kind] && currentSanction(page, kind, standing, may)),
    h(
      "div",
      { class: "row" },
      may && KINDS.map((kind) => !standing[kind] && sanctionButton(page, kind, user)),
      isAdmin && link(t("area.audit"), `#/admin/audit/${id}`),
    ),
    !may && h("small", {}, t("error.STAFF_PROTECTED")),
    may && account && adminButtons(page, account, standing.role),
  );
  return [
    h("div", { class: "columns" }, summary, may && account && card(t("account.edit"), editForm(page, account))),
    page.panels("staff_account", { standing }),
    standing.reports > 0 && [h("h2", {}, t("area.reports")), await reportList(page, { user_id: id, status: "all" })],
  ];
}

/** @param {Staff} page @param {Api.OwnUser} account */
function editForm({ api, refresh, t }, account) {
  /** @param {Record<string, string>} values */
  async function save(values) {
    const entered = {
      global_name: values.global_name.trim() || null,
      username: values.username,
      email: values.email.trim().toLowerCase() || null,
      date_of_birth: values.date_of_birth || null,
      verified: "verified" in values,
      account_limited: "account_limited" in values,
    };
    const changes = changesTo(account, entered);
    if ("email" in changes) changes.verified = entered.verified;
    await api("PATCH", `/admin/users/${account.id}`, changes);
    toast(t("saved"));
    await refresh();
  }
  /** @param {EventOn<HTMLInputElement>} event */
  function unverify({ target }) {
    const verified = /** @type {HTMLInputElement} */ (target.form?.elements.namedItem("verified"));
    verified.checked = account.verified && target.value === account.email;
  }
  /** @param {keyof Api.AdminUserChange} name @param {Attributes<HTMLInputElement>} more */
  const input = (name, more) =>
    field(t(`account.${name}`), { name, value: account[name], autocomplete: "off", ...more });
  return form(
    save,
    input("global_name", { maxlength: 32 }),
    input("username", { maxlength: 32, required: true }),
    input("email", { type: "email", maxlength: 254, required: Boolean(account.email), oninput: unverify }),
    input("date_of_birth", { type: "date" }),
    /** @type {const} */ (["verified", "account_limited"]).map((name) =>
      checkbox(t(`account.${name}`), name, account[name]),
    ),
    submit(t("save"), { class: "button" }),
  );
}

/** @param {Staff} page @param {Api.OwnUser} account @param {string | null} role */
function adminButtons({ api, go, refresh, t }, account, role) {
  const path = /** @type {const} */ (`/admin/users/${account.id}`);
  async function resetLink() {
    const link = new URL((await api("POST", `${path}/reset-link`)).url);
    // A proxy may have ended TLS without telling the server.
    if (link.host === location.host && location.protocol === "https:") link.protocol = "https:";
    dialog(t("reset"), h("p", {}, t("reset.how")), shareLink(link.href));
  }
  async function changeRole() {
    await (role ? api("DELETE", `${path}/role`) : api("PUT", `${path}/role`, { role: "moderator" }));
    await refresh();
  }
  async function remove() {
    if (!(await confirm(t("delete.ask", { name: fullName(account) }), t("delete")))) return;
    await api("DELETE", path);
    go("#/admin/accounts", { replace: true });
  }
  return h(
    "div",
    { class: "row" },
    account.email && button(t("reset"), resetLink),
    button(t("export"), async () => saveFile(`account-${account.id}.json`, await api("GET", `${path}/export`))),
    button(t(role ? "role.revoke" : "role.grant"), changeRole),
    button(t("delete"), remove),
  );
}
