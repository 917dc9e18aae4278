// A room: its tables, and who sits where.

import { api } from "./api.js";
import { chairs, playersOf } from "./chairs.js";
import { h, redraw, redrawer } from "./dom.js";
import { requireRoom, inviteButton } from "./room_access.js";
import { on } from "./gateway.js";
import { t } from "./language.js";
import { askGame, paceOf } from "./opening.js";
import { panels, personName } from "./plugins.js";
import { go, showScreen } from "./router.js";
import { giveUpSeat, isOpen, listTables, sitDown, tableHash, tableName } from "./seating.js";
import { knownUser, loadPlayers, nameOf, readFeatures, roomOf, session } from "./session.js";
import { gameOf } from "./site.js";
import { avatar, button, confirm, link, report } from "./widgets.js";

// Only players and spectators get updates of a table, so the room polls. A change of seat, which everyone
// hears of, makes it poll at once.
const POLL_MS = 4_000;

export async function show(root, [roomId], signal) {
  if (!(await requireRoom(root, roomId, signal))) return;
  const content = h("div", { class: "stack" });
  const drawContent = redrawer(content);
  const { guild, mine } = roomOf(roomId);
  let timer;

  async function refresh() {
    const tables = (await listTables(roomId)).filter(isOpen).map(({ version, ...summary }) => summary);
    const room = roomOf(roomId);
    if (signal.aborted || !room) return;
    loadPlayers(tables.flatMap(({ players }) => players));
    const describe = ({ user_id: id, seat }) => [id, { id, name: nameOf(knownUser(id)), seat }];
    const people = [...new Map(room.voices.map(describe)).values()];
    const players = tables.map((table) => playersOf(table.players));
    drawContent([room.name, room.layout, tables, people, players], () => [
      h(
        "div",
        { class: "page-heading" },
        h("h1", {}, h("bdi", {}, room.name)),
        inviteButton(roomId, null, { class: "primary" }),
      ),
      h("div", { class: "tables" }, tableCards(room, tables)),
      peopleCard(roomId, people),
    ]);
    refreshIn(POLL_MS);
  }

  function refreshIn(milliseconds) {
    clearTimeout(timer);
    const retry = (error) => {
      if (error.code === "FEATURE_TEMPORARILY_DISABLED") return readFeatures().then(() => showScreen(), report);
      if (error.code !== "OFFLINE") report(error);
      refreshIn(POLL_MS);
    };
    timer = setTimeout(() => signal.aborted || (session.online && refresh().catch(retry)), milliseconds);
  }

  for (const name of ["rooms", "online"]) on(name, () => refreshIn(200), signal);
  await refresh();
  const leave = () => leaveGuild({ guild, mine });
  redraw(
    root,
    content,
    panels("room", signal, { channelId: roomId, guildId: guild.id }),
    h("div", { class: "row" }, button(t(mine ? "room.delete" : "room.quit"), leave, { class: "small" })),
  );
}

/** The user's own table comes first, then those that want players, those in play, and the free ones. */
function tableCards(room, tables) {
  const order = ({ summary }) => {
    if (!summary) return 3;
    if (hasMe(summary)) return 0;
    return summary.status === "lobby" ? 1 : 2;
  };
  return room.layout.slots
    .map((slot) => ({ slot, summary: tables.find((table) => table.slot === slot) }))
    .sort((one, other) => order(one) - order(other))
    .map(({ slot, summary }) => tableCard(room.id, slot, summary));
}

const hasMe = (summary) => summary.players.some(({ user_id }) => user_id === session.user.id);

function peopleCard(roomId, people) {
  const row = (who) =>
    h("li", {}, avatar(who), h("div", {}, personName(who, roomId), h("small", {}, seatName(who.seat))));
  return h(
    "section",
    { class: "card" },
    h("h2", {}, t("room.people")),
    h("ul", { class: "people" }, people.map(row)),
  );
}

function seatName(seat) {
  if (!seat) return t("seat.standing");
  const [, area, number] = seat.split("_");
  if (area.length === 1) return t("seat.lounge");
  return t(number.startsWith("Y") ? "seat.beside" : "seat.at", { table: tableName(area) });
}

function tableCard(roomId, slot, summary) {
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
      h(
        "div",
        { class: "round-table" },
        h("div", { class: "felt" }, h("img", { src: "/web/tea.svg", alt: "" })),
      ),
      open,
    );
  }
  const mine = hasMe(summary);
  const sit = async (position) => {
    if (!(await giveUpSeat())) return;
    await sitDown(roomId, slot, position);
    go(tableHash(roomId, slot));
  };
  const sitButton = (position, player) =>
    !player &&
    !mine &&
    button(t("chair.sit"), () => sit(position), {
      class: "small primary",
      "data-key": `${slot} ${position}`,
      "aria-label": t("chair.at", { action: t("chair.sit"), position }),
    });
  const about = [
    gameOf(summary.game).t("title"),
    summary.ranked && t("table.ranked"),
    paceOf(summary.game, summary.speed),
    t(`status.${summary.held ? "held" : summary.status}`),
  ];
  return card(
    about.filter(Boolean).join(" · "),
    chairs(summary, sitButton),
    link(t(mine ? "seat.return" : "table.watch"), tableHash(roomId, slot), mine && "primary"),
  );
}

async function leaveGuild({ guild, mine }) {
  const key = mine ? "room.delete" : "room.quit";
  if (!(await confirm(t(`${key}.ask`, { name: guild.name }), t(key))) || !(await giveUpSeat())) return;
  go("#/");
  await (mine ? api("POST", `/guilds/${guild.id}/delete`) : api("DELETE", `/users/@me/guilds/${guild.id}`));
}
