// Lists of accounts: a search, the staff, and those under a sanction.

import { h } from "/web/kit.js";
import { fullName, pagedList, searchable } from "./parts.js";

const accountRow = (user, note) => [
  user.id,
  h(
    "a",
    { class: "card link-card", href: `#/admin/accounts/${user.id}` },
    h("span", {}, h("strong", {}, h("bdi", {}, fullName(user))), h("small", {}, note ?? user.email ?? user.id)),
  ),
];

const accountRows = ({ users }) => users.map((user) => accountRow(user));

export const showAccounts = (page) =>
  searchable(page, page.t(`search.${page.role}`), "/admin/users", accountRows);

export const showSanctions = (page) => pagedList(page, "/admin/sanctions", {}, accountRows);

export async function showTeam({ api, t }) {
  const { staff } = await api("GET", "/admin/staff");
  const member = ({ user, role }) => h("li", {}, accountRow(user, t(`role.${role}`))[1]);
  return h("ul", { class: "staff-list" }, staff.map(member));
}
