// Rooms with their invites, and the open tables.

import { button, confirm, form, h, submit, toast } from "/web/kit.js";
import { card, facts, fullName, searchable, select, when, who } from "./parts.js";

/** @import { Api } from "/web/kit.js" */
/** @import { Staff, Users } from "./parts.js" */

/** @param {Staff} page */
export function showRooms(page) {
  /** @param {Api.AdminFoundGuild} guild @param {Api.PartialUser | undefined} owner */
  const row = (guild, owner) =>
    h(
      "a",
      { class: "card link-card", href: `#/admin/rooms/${guild.id}` },
      h(
        "span",
        {},
        h("strong", {}, h("bdi", {}, guild.name)),
        h("small", {}, h("bdi", {}, owner ? fullName(owner) : guild.id)),
      ),
    );
  return searchable(page, page.t("search.rooms"), async (query) => {
    const { guilds, users } = await page.api("GET", `/admin/guilds?${query}`);
    return guilds.map((guild) => [guild.id, row(guild, users[guild.owner_id])]);
  });
}

/** @param {Staff} page @param {string} id */
export async function showRoom(page, id) {
  const { api, refresh, t } = page;
  const path = /** @type {const} */ (`/admin/guilds/${id}`);
  const [guild, tables] = await Promise.all([api("GET", path), tableList(page, id)]);
  const users = Object.fromEntries(guild.members.map((user) => [user.id, user]));
  const others = guild.members.filter((user) => user.id !== guild.owner_id);
  const isOwned = guild.owner_id in users;
  /** @param {Record<string, string>} values */
  async function handOver({ owner_id }) {
    await api("PUT", `${path}/owner`, { owner_id });
    toast(t("saved"));
    await refresh();
  }
  /** @param {string} code */
  const withdraw = (code) => api("DELETE", `${path}/invites/${code}`).then(refresh);
  /** @param {Api.AdminOpenInvite} invite */
  const invite = ({ code, uses, max_uses, expires_at }) =>
    h(
      "li",
      { class: "row between" },
      h(
        "span",
        {},
        h("code", {}, code),
        h("small", {}, ` ${t("invite.uses", { uses: max_uses ? `${uses} / ${max_uses}` : uses })}`),
        expires_at && h("small", {}, ` · ${t("sanction.until", { until: when(expires_at) })}`),
      ),
      button(t("invite.withdraw"), () => withdraw(code), { class: "small" }),
    );
  return h(
    "div",
    { class: "columns" },
    card(
      guild.name,
      facts(isOwned && [t("room.owner"), who(page, guild.owner_id, users)], [t("room.members"), guild.member_count]),
      isOwned &&
        others.length > 0 &&
        form(
          handOver,
          select(
            t("room.new_owner"),
            "owner_id",
            others.map((user) => [user.id, fullName(user)]),
          ),
          submit(t("room.hand_over"), { class: "button" }),
        ),
    ),
    card(
      t("room.invites"),
      guild.invites.length ? h("ul", { class: "stack" }, guild.invites.map(invite)) : t("nothing"),
    ),
    card(t("area.tables"), tables),
  );
}

/** @param {Staff} page */
export const showTables = (page) => tableList(page);

/** @param {Staff} page @param {string} [guildId] */
async function tableList(page, guildId) {
  const { tables, guilds, users } = await page.api(
    "GET",
    guildId ? `/admin/open-tables?guild_id=${guildId}` : "/admin/open-tables",
  );
  const rows = tables.map((table) => h("li", {}, tableCard(page, table, guilds[table.guild_id], users)));
  return rows.length ? h("ul", { class: "staff-list" }, rows) : h("p", { class: "muted" }, page.t("nothing"));
}

/** @param {Staff} page @param {Api.AdminOpenTable} table @param {string} roomName @param {Users} users */
function tableCard(page, table, roomName, users) {
  const { api, game, refresh, t } = page;
  async function end() {
    if (!(await confirm(t("table.end.ask"), t("table.end")))) return;
    await api("DELETE", `/admin/tables/${table.channel_id}/${table.slot}`);
    await refresh();
  }
  return h(
    "article",
    { class: "card stack" },
    h(
      "h3",
      {},
      [game(table.game).title, t(`status.${table.status}`), table.ranked && t("ranked")].filter(Boolean).join(" · "),
    ),
    facts(
      [
        t("table.room"),
        [h("a", { href: `#/admin/rooms/${table.guild_id}` }, h("bdi", {}, roomName)), ` · ${table.slot}`],
      ],
      [t("table.players"), table.user_ids.map((id) => h("div", {}, who(page, id, users)))],
    ),
    h("div", { class: "row" }, button(t("table.end"), end)),
  );
}
