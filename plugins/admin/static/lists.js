// Lists of accounts: a search, the staff, and those under a sanction.

import { h } from "/web/kit.js";
import { fullName, pagedList, searchable } from "./parts.js";

/** @import { Api } from "/web/kit.js" */
/** @import { Row, Staff } from "./parts.js" */

/** @param {Api.AdminFoundUser} user @param {string} [note] @returns {Row} */
const accountRow = (user, note) => [
  user.id,
  h(
    "a",
    { class: "card link-card", href: `#/admin/accounts/${user.id}` },
    h("span", {}, h("strong", {}, h("bdi", {}, fullName(user))), h("small", {}, note ?? user.email ?? user.id)),
  ),
];

/** @param {Api.AdminFoundUsers} users */
const accountRows = ({ users }) => users.map((user) => accountRow(user));

/** @param {Staff} page */
export const showAccounts = (page) =>
  searchable(page, page.t(`search.${page.role}`), (query) =>
    page.api("GET", `/admin/users?${query}`).then(accountRows),
  );

/** @param {Staff} page */
export const showSanctions = (page) =>
  pagedList(page, {}, (query) => page.api("GET", `/admin/sanctions?${query}`).then(accountRows));

/** @param {Staff} page */
export async function showTeam({ api, t }) {
  const { staff } = await api("GET", "/admin/staff");
  /** @param {Api.AdminStaffMember} member */
  const member = ({ user, role }) => h("li", {}, accountRow(user, t(`role.${role}`))[1]);
  return h("ul", { class: "staff-list" }, staff.map(member));
}
