// `#/room/ID/members`: the tools of a room's owner and its moderators.

import { api } from "./api.js";
import { h, redraw } from "./dom.js";
import { on } from "./gateway.js";
import { addWords, t } from "./language.js";
import { must } from "./must.js";
import { noteUser } from "./names.js";
import { requireRoom } from "./room_access.js";
import { invitesCard, withdrawAll } from "./room_invites.js";
import { nameOf, session } from "./session.js";
import { button, confirm, dialog, field, form, link, person, quietly, submit, toast } from "./widgets.js";

/** @import { Answer, Api, Child } from "/web/kit.js" */
/** @import { GuildPath } from "./room_invites.js" */

/** @typedef {Answer<"GET", "/guilds/{id}/roles">[number]} Role */
/** @typedef {Answer<"GET", "/guilds/{id}/members">[number]} Member */

/**
 * @typedef {object} Managed
 * @property {GuildPath} path
 * @property {Api.GuildObject} guild
 * @property {Role[]} roles
 * @property {() => Promise<void>} refresh
 * @property {(needed: bigint) => boolean} may
 */

export const words = {
  "members.title": ["Members", "Üyeler"],
  "members.banned": ["Banned", "Yasaklılar"],
  "members.owner": ["Owner", "Oda sahibi"],
  "members.moderator": ["Moderator", "Moderatör"],
  "members.manage": ["Manage", "Yönet"],
  "members.manage.name": ["Manage {name}", "Yönet: {name}"],
  "members.rename": ["Rename", "Adını değiştir"],
  "members.appoint": ["Make moderator", "Moderatör yap"],
  "members.dismiss": ["Remove as moderator", "Moderatörlükten al"],
  "members.kick": ["Kick", "Odadan at"],
  "members.kick.ask": [
    "Kick {name}? A new invite lets them back in.",
    "{name} odadan atılsın mı? Yeni bir davetle geri dönebilir.",
  ],
  "members.ban": ["Ban", "Yasakla"],
  "members.ban.ask": [
    "Ban {name}? No invite will let them back in.",
    "{name} yasaklansın mı? Davetle de geri dönemez.",
  ],
  "members.end_links": [
    "With a kick or a ban, withdraw every invite link, so that they cannot return under a new name",
    "Atınca ya da yasaklayınca bütün davet bağlantılarını geri çek; başka adla dönemesin",
  ],
  "members.unban": ["Unban", "Yasağı kaldır"],
  "members.hand_over": ["Hand over the room", "Odayı devret"],
  "members.hand_over.ask": [
    "Make {name} the owner? You cannot take it back.",
    "Odanın yeni sahibi {name} olsun mu? Geri alamazsın.",
  ],
};
addWords(words);

const [KICK, BAN, EVERYTHING, MANAGE_GUILD] = [2n, 4n, 8n, 32n];
const [MANAGE_MESSAGES, MOVE_MEMBERS] = [1n << 13n, 1n << 24n];
const MODERATOR = { name: "Moderator", permissions: String(KICK | BAN | MANAGE_MESSAGES | MOVE_MEMBERS) };
const PAGE_SIZE = 1000;

/** @param {HTMLElement} root @param {string[]} parts @param {AbortSignal} signal */
export async function show(root, [roomId], signal) {
  const room = await requireRoom(root, roomId, signal);
  if (!room) return;
  /** @type {GuildPath} */
  const path = `/guilds/${room.guild.id}`;
  async function refresh() {
    const [guild, roles, members] = await Promise.all([
      api("GET", path),
      api("GET", `${path}/roles`),
      readAll((query) => api("GET", `${path}/members?${query}`)),
    ]);
    const view = { path, guild, roles, refresh, may: permits(guild, roles, members) };
    const bans = view.may(BAN) ? await readAll((query) => api("GET", `${path}/bans?${query}`)) : [];
    const invites = view.may(MANAGE_GUILD) && (await api("GET", `${path}/invites`));
    for (const { user } of [...members, ...bans]) noteUser(user);
    redraw(
      root,
      h(
        "div",
        { class: "row between" },
        h("h1", {}, h("bdi", {}, guild.name)),
        link(t("table.back"), `#/room/${roomId}`),
      ),
      view.may(MANAGE_GUILD) && h("div", { class: "card" }, renameForm(view)),
      people(
        t("members.title"),
        members.map((member) => memberRow(view, member)),
      ),
      invites && invitesCard(view, invites),
      bans.length > 0 &&
        people(
          t("members.banned"),
          bans.map(({ user }) => banRow(view, user)),
        ),
    );
  }
  on("names", () => quietly(refresh()), signal);
  await refresh();
}

/**
 * @template {{user: Api.PartialUser}} Entry
 * @param {(query: string) => Promise<Entry[]>} readPage @param {string} [after] @returns {Promise<Entry[]>}
 */
async function readAll(readPage, after = "0") {
  const page = await readPage(`after=${after}&limit=${PAGE_SIZE}`);
  return page.length < PAGE_SIZE ? page : [...page, ...(await readAll(readPage, must(page.at(-1)).user.id))];
}

/** @param {Api.GuildObject} guild @param {Role[]} roles @param {Member[]} members @returns {Managed["may"]} */
function permits(guild, roles, members) {
  const own = members.find(({ user }) => user.id === must(session.user).id)?.roles ?? [];
  const held = roles.filter(({ id }) => id === guild.id || own.includes(id));
  return (needed) =>
    guild.owner_id === must(session.user).id || held.some((role) => BigInt(role.permissions) & (needed | EVERYTHING));
}

/** @param {string} title @param {Child} rows */
const people = (title, rows) =>
  h("section", { class: "card", "aria-label": title }, h("h2", {}, title), h("ul", { class: "members" }, rows));

/** @param {Managed} managed */
function renameForm({ path, guild, refresh }) {
  /** @param {Record<string, string>} values */
  async function rename({ name }) {
    await api("PATCH", path, { name: name.trim() });
    toast(t("saved"));
    await refresh();
  }
  const name = field(t("room.name"), { name: "name", value: guild.name, required: true, maxlength: 100 });
  return form(rename, h("div", { class: "share" }, name, submit(t("members.rename"), { class: "button" })));
}

/** @param {Role[]} roles */
const moderatorRole = (roles) => roles.find(({ name }) => name === MODERATOR.name);

/** @param {Managed} view @param {Member} member */
function memberRow(view, { user, roles }) {
  const name = nameOf(user);
  const isOwner = user.id === view.guild.owner_id;
  const isModerator = roles.some((id) => id === moderatorRole(view.roles)?.id);
  const manage = () => askWhatToDo(view, user, isModerator);
  const label = { class: "small", "aria-label": t("members.manage.name", { name }), "data-key": user.id };
  return h(
    "li",
    {},
    person({ name }),
    (isOwner || isModerator) && h("small", {}, t(isOwner ? "members.owner" : "members.moderator")),
    !isOwner && user.id !== must(session.user).id && view.may(KICK | BAN) && button(t("members.manage"), manage, label),
  );
}

/** @param {Managed} managed @param {Api.PartialUser} user */
function banRow({ path, refresh }, user) {
  const unban = () => api("DELETE", `${path}/bans/${user.id}`).then(refresh);
  return h("li", {}, person({ name: nameOf(user) }), button(t("members.unban"), unban, { class: "small" }));
}

/** @param {Managed} managed @param {Api.PartialUser} user @param {boolean} isModerator */
function askWhatToDo({ path, guild, roles, may, refresh }, user, isModerator) {
  const name = nameOf(user);
  /** @param {string} key @param {() => unknown} work */
  const action = (key, work) =>
    button(t(`members.${key}`), async () => {
      const question = `members.${key}.ask`;
      if (t.has(question) && !(await confirm(t(question, { name }), t(`members.${key}`)))) return;
      await work();
      box.close();
      await refresh();
    });
  async function changeRole() {
    const role = moderatorRole(roles) ?? (await api("POST", `${path}/roles`, MODERATOR));
    await api(isModerator ? "DELETE" : "PUT", `${path}/members/${user.id}/roles/${role.id}`);
  }
  // A private room's links end by themselves.
  const endLinks = !guild.temporary && may(MANAGE_GUILD) ? h("input", { type: "checkbox", checked: true }) : null;
  /** @param {Promise<unknown>} request */
  async function putOut(request) {
    await request;
    if (endLinks?.checked) await withdrawAll(path);
  }
  const isOwner = guild.owner_id === must(session.user).id;
  const box = dialog(
    name,
    isOwner && !guild.temporary && action(isModerator ? "dismiss" : "appoint", changeRole),
    may(KICK) && action("kick", () => putOut(api("DELETE", `${path}/members/${user.id}`))),
    may(BAN) && action("ban", () => putOut(api("PUT", `${path}/bans/${user.id}`))),
    endLinks && h("label", { class: "check" }, endLinks, t("members.end_links")),
    isOwner && action("hand_over", () => api("PATCH", path, { owner_id: user.id })),
  );
}
