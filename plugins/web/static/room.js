// A room: its tables, and who sits where.

import { api } from "./api.js";
import { chairs, sitButton } from "./chairs.js";
import { h, redraw, redrawer } from "./dom.js";
import { on } from "./gateway.js";
import { addWords, t } from "./language.js";
import { must } from "./must.js";
import { askGame } from "./opening.js";
import { panels, personName } from "./plugins.js";
import { inviteButton, requireRoom } from "./room_access.js";
import { go, showScreen } from "./router.js";
import { giveUpSeat, isOpen, listTables, peopleOf, sitDown, tableHash, tableName } from "./seating.js";
import { isSiteGuild, knownUser, loadPlayers, nameOf, readFeatures, roomOf, session } from "./session.js";
import { gameOf } from "./site.js";
import { termsLine } from "./terms.js";
import { avatar, button, confirm, link, report } from "./widgets.js";

/** @import { Api, Child, Dispatches } from "/web/kit.js" */
/** @import { Room } from "./session.js" */

/** @typedef {{id: string, name: string, seat: string | null}} Present */
/** @typedef {[slot: string, summary: Api.Summary | null]} SlotNews */

export const words = {
  "room.people": ["Who is here", "Kimler burada"],
  "room.members": ["Members and settings", "Üyeler ve ayarlar"],
  "room.delete": ["Delete room", "Odayı sil"],
  "room.delete.ask": ["Delete “{name}” for everyone?", "“{name}” herkes için silinsin mi?"],
  "room.quit": ["Leave this room for good", "Oda üyeliğinden çık"],
  "room.quit.ask": [
    "Leave “{name}”? You will need an invite to come back.",
    "“{name}” odasından çıkılsın mı? Dönmek için davet gerekir.",
  ],
  "seat.standing": ["Standing", "Ayakta"],
  "seat.lounge": ["In the lounge", "Salonda"],
  "seat.at": ["Playing at {table}", "{table} · oynuyor"],
  "seat.beside": ["Beside {table}", "{table} · yancı"],
  "table.free": ["Free", "Boş"],
  "table.watch": ["Watch", "İzle"],
};
addWords(words);

const FREE_TABLES_SHOWN = 3;
const RETRY_MS = 4_000;

/** @param {HTMLElement} root @param {string[]} parts @param {AbortSignal} signal */
export async function show(root, [roomId], signal) {
  if (!(await requireRoom(root, roomId, signal))) return;
  const content = h("div", { class: "stack" });
  const drawContent = redrawer(content);
  const { guild, mine } = must(roomOf(roomId));
  /** @type {Map<string, Api.Summary | null>} */
  let summaries = new Map();
  // The summaries that come while the list is being read, which may be newer than the list's.
  /** @type {SlotNews[] | null} */
  let heard = null;

  function draw() {
    const room = roomOf(roomId);
    if (signal.aborted || !room) return;
    // A move changes only the version, which is no reason to draw again.
    const tables = [...summaries.values()].flatMap((summary) =>
      summary && isOpen(summary) ? { ...summary, version: 0 } : [],
    );
    loadPlayers(tables.flatMap(peopleOf));
    /** @param {Api.VoiceState} state @returns {[string, Present]} */
    const describe = ({ user_id: id, seat }) => [id, { id, name: nameOf(knownUser(id)), seat }];
    const people = [...new Map(room.voices.map(describe)).values()];
    const names = tables.flatMap(peopleOf).map(({ user_id }) => nameOf(knownUser(user_id)));
    drawContent([room.name, room.layout, tables, people, names], () => [
      h(
        "div",
        { class: "page-heading" },
        h("h1", {}, h("bdi", {}, room.name)),
        inviteButton(roomId, guild.temporary ? room.layout.slots[0] : null, { class: "primary" }),
      ),
      h("div", { class: "tables" }, tableCards(room, tables)),
      peopleCard(roomId, people),
    ]);
  }

  async function readTables() {
    /** @type {SlotNews[]} */
    const meanwhile = [];
    heard = meanwhile;
    /** @type {SlotNews[]} */
    const listed = (await listTables(roomId)).map((summary) => [summary.slot, summary]);
    summaries = new Map([...listed, ...meanwhile]);
    if (heard === meanwhile) heard = null;
    draw();
  }

  function readAgain() {
    if (signal.aborted || !session.online) return;
    readTables().catch((error) => {
      if (signal.aborted) return;
      if (error.code === "FEATURE_TEMPORARILY_DISABLED") return readFeatures().then(() => showScreen(), report);
      if (error.code !== "OFFLINE") report(error);
      setTimeout(readAgain, RETRY_MS);
    });
  }

  /** @param {Dispatches["TABLE_GAME_SUMMARY"]} dispatches */
  function follow({ channel_id, slot, summary }) {
    if (channel_id !== roomId) return;
    if (summary?.result?.reason === "disabled") readAgain();
    summaries.set(slot, summary);
    heard?.push([slot, summary]);
    draw();
  }

  on("TABLE_GAME_SUMMARY", follow, signal);
  on("rooms", draw, signal);
  on("online", readAgain, signal);
  await readTables();
  const leave = () => leaveGuild({ guild, mine });
  redraw(
    root,
    content,
    panels("room", signal, { channelId: roomId, guildId: guild.id }),
    h(
      "div",
      { class: "row" },
      !isSiteGuild(guild) && link(t("room.members"), `#/room/${roomId}/members`, "small"),
      !isSiteGuild(guild) && button(t(mine ? "room.delete" : "room.quit"), leave, { class: "small" }),
    ),
  );
}

/**
 * The user's own table comes first, then those that want players, those in play, and a few free ones.
 * @param {Room} room @param {Api.Summary[]} tables
 */
function tableCards(room, tables) {
  /** @param {{summary?: Api.Summary}} fields */
  const order = ({ summary }) => {
    if (!summary) return 3;
    if (hasMe(summary)) return 0;
    return summary.status === "lobby" ? 1 : 2;
  };
  return room.layout.slots
    .map((slot) => ({ slot, summary: tables.find((table) => table.slot === slot) }))
    .sort((one, other) => order(one) - order(other))
    .slice(0, tables.length + FREE_TABLES_SHOWN)
    .map(({ slot, summary }) => tableCard(room.id, slot, summary));
}

/** @param {Api.Summary} summary */
const hasMe = (summary) => summary.players.some(({ user_id }) => user_id === must(session.user).id);

/** @param {string} roomId @param {Present[]} people */
function peopleCard(roomId, people) {
  /** @param {Present} who */
  const row = (who) =>
    h("li", {}, avatar(who), h("div", {}, personName(who, roomId), h("small", {}, seatName(who.seat))));
  return h("section", { class: "card" }, h("h2", {}, t("room.people")), h("ul", { class: "people" }, people.map(row)));
}

/** @param {string | null} seat */
function seatName(seat) {
  if (!seat) return t("seat.standing");
  const [, area, number] = seat.split("_");
  if (area.length === 1) return t("seat.lounge");
  return t(number.startsWith("Y") ? "seat.beside" : "seat.at", { table: tableName(area) });
}

/** @param {string} roomId @param {string} slot @param {Api.Summary} [summary] */
function tableCard(roomId, slot, summary) {
  /** @param {Child} about @param {...Child} children */
  const card = (about, ...children) =>
    h(
      "section",
      { class: "card table-card", "aria-label": tableName(slot) },
      h("h2", {}, tableName(slot)),
      h("small", {}, about),
      children,
    );
  if (!summary) {
    const open = button(t("table.open"), () => askGame([roomId, slot]), { "data-key": slot });
    return card(
      t("table.free"),
      h("div", { class: "round-table" }, h("div", { class: "felt" }, h("img", { src: "/web/tea.svg", alt: "" }))),
      open,
    );
  }
  const mine = hasMe(summary);
  /** @param {number} position */
  const sit = async (position) => {
    if (!(await giveUpSeat())) return;
    await sitDown(roomId, slot, position);
    go(tableHash(roomId, slot));
  };
  const status = summary.held ? "held" : summary.paused ? "paused" : summary.status;
  return card(
    [h("b", {}, gameOf(summary.game).t("title")), ` · ${t(`status.${status}`)} · `, termsLine(summary)],
    chairs(summary, (position) => !mine && sitButton(summary, position, sit)),
    link(t(mine ? "seat.return" : "table.watch"), tableHash(roomId, slot), mine && "primary"),
  );
}

/** @param {Pick<Room, "guild" | "mine">} fields */
async function leaveGuild({ guild, mine }) {
  const key = mine ? "room.delete" : "room.quit";
  if (!(await confirm(t(`${key}.ask`, { name: guild.name }), t(key))) || !(await giveUpSeat())) return;
  go("#/");
  await (mine ? api("POST", `/guilds/${guild.id}/delete`) : api("DELETE", `/users/@me/guilds/${guild.id}`));
}
