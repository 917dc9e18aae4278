// The audit log, whole or for one account.

import { h } from "/web/kit.js";
import { pagedList, quoted, when, who } from "./parts.js";

export const showAudit = (page, user_id) =>
  pagedList(page, "/admin/audit", user_id ? { user_id } : {}, ({ entries, users }) =>
    entries.map((entry) => [entry.id, entryCard(page, entry, users)]),
  );

function entryCard(page, { at, actor, action, user_id, details }, users) {
  const { game, t } = page;
  const { reason, until, role, guild_id, fields, route, voice_room, limit_config } = details;
  const notes = [
    when(at),
    until && t("sanction.until", { until: when(until) }),
    role && t(`role.${role}`),
    details.game && game(details.game).title,
    fields?.map((name) => t(`account.${name}`)).join(", "),
    route,
    (voice_room ?? limit_config) && JSON.stringify(voice_room ?? limit_config.rules.at(-1)?.limits),
    guild_id && (action === "guild_deleted" ? guild_id : h("a", { href: `#/admin/rooms/${guild_id}` }, t("table.room"))),
  ];
  return h(
    "article",
    { class: "card staff-entry" },
    h("p", {}, who(page, actor, users), ` ${t(`did.${action}`)}`, user_id && user_id !== actor && [": ", who(page, user_id, users)]),
    reason && quoted(reason),
    h("small", {}, notes.filter(Boolean).map((note, index) => [index > 0 && " · ", note])),
  );
}
