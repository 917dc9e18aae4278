// The audit log, whole or for one account.

import { h } from "/web/kit.js";
import { pagedList, quoted, when, who } from "./parts.js";

/** @import { Api } from "/web/kit.js" */
/** @import { Staff, Users } from "./parts.js" */

/**
 * @typedef {object} Details
 * @property {string} [reason]
 * @property {string | null} [until]
 * @property {string} [role]
 * @property {string} [game]
 * @property {string} [guild_id]
 * @property {string[]} [fields]
 * @property {string} [route]
 * @property {Api.VoiceRoomEdit} [voice_room]
 * @property {Api.LimitConfig} [limit_config]
 */

/** @param {Staff} page @param {string} [user_id] */
export const showAudit = (page, user_id) =>
  pagedList(page, user_id ? { user_id } : {}, async (query) => {
    const { entries, users } = await page.api("GET", `/admin/audit?${query}`);
    return entries.map((entry) => [entry.id, entryCard(page, entry, users)]);
  });

/** @param {Staff} page @param {Api.AdminAuditEntry} entry @param {Users} users */
function entryCard(page, { at, actor, action, user_id, details }, users) {
  const { game, t } = page;
  const {
    reason,
    until,
    role,
    guild_id,
    fields,
    route,
    voice_room,
    limit_config,
    game: kind,
  } = /** @type {Details} */ (details);
  const notes = [
    when(at),
    until && t("sanction.until", { until: when(until) }),
    role && t(`role.${role}`),
    kind && game(kind).title,
    fields?.map((name) => t(`account.${name}`)).join(", "),
    route,
    (voice_room ?? limit_config) && JSON.stringify(voice_room ?? limit_config?.rules.at(-1)?.limits),
    guild_id &&
      (action === "guild_deleted" ? guild_id : h("a", { href: `#/admin/rooms/${guild_id}` }, t("table.room"))),
  ];
  return h(
    "article",
    { class: "card staff-entry" },
    h(
      "p",
      {},
      who(page, actor, users),
      ` ${t(`did.${action}`)}`,
      user_id && user_id !== actor && [": ", who(page, user_id, users)],
    ),
    reason && quoted(reason),
    h(
      "small",
      {},
      notes.filter(Boolean).map((note, index) => [index > 0 && " · ", note]),
    ),
  );
}
