// Getting to a table: rooms, slots, seats, bots and invitations.

import { Refusal, api } from "./api.js";
import { now } from "./clock.js";
import { t } from "./language.js";
import { persistentStore, readStored, writeStored } from "./storage.js";
import { awaitRoom, nameOf, noteSeat, rooms, session } from "./session.js";
import { gameOf } from "./site.js";
import { joinRoom } from "./voice.js";
import { confirm } from "./widgets.js";

export const tablePath = (roomId, slot) => `/channels/${roomId}/table-games/${slot}`;
export const tableHash = (roomId, slot) => `#/room/${roomId}/${slot}`;
export const tableName = (slot) => t("table.name", { number: Number(slot.slice(1)) });
export const isSlot = (text) => /^T\d\d$/.test(text);
export const isOpen = (summary) => Boolean(summary) && summary.status !== "ended";
export const freePositions = ({ game, players }) =>
  gameOf(game).positions.filter((free) => !players.some(({ position }) => position === free));

/** An account plays at one table at a time, so it has one store, which is emptied on sitting down. */
const storeKey = () => `table.${session.user.id}`;

/** The account may have sat down on another device, so a store from another table or game is emptied too. */
export function seatStore(roomId, slot, game) {
  const [store, table] = [persistentStore(storeKey()), `${roomId}/${slot}/${game}`];
  if ((store.get("@table") ?? table) !== table) writeStored(storeKey(), null);
  store.set("@table", table);
  return store;
}

export async function listTables(roomId) {
  return (await api("GET", `/channels/${roomId}/table-games?connection_id=${await joinRoom(roomId)}`)).tables;
}

export async function createRoom(name) {
  const { id } = await api("POST", "/guilds", { name });
  return awaitRoom((room) => room.guild.id === id);
}

/** A free slot in a room of the user's own, which is made if need be. */
export async function ownSlot() {
  for (const room of rooms().filter(({ mine }) => mine)) {
    const tables = await listTables(room.id);
    const slot = room.layout.slots.find((free) => !isOpen(tables.find((table) => table.slot === free)));
    if (slot) return [room.id, slot];
  }
  const room = await createRoom(t("room.default", { name: nameOf(session.user) }));
  if (!room.layout.slots.length) throw new Refusal({ code: "UNKNOWN_TABLE_GAME" });
  return [room.id, room.layout.slots[0]];
}

async function takeSeat(method, roomId, slot, ending, body) {
  const view = await api(method, tablePath(roomId, slot) + ending, {
    ...body,
    connection_id: await joinRoom(roomId),
  });
  writeStored(storeKey(), null);
  noteSeat({ channel_id: roomId, slot, view });
  return view;
}

export const openTable = (roomId, slot, { game, speed, ranked = false }) =>
  takeSeat("POST", roomId, slot, "", { game, speed, ranked });

export const sitDown = (roomId, slot, position) =>
  takeSeat("PUT", roomId, slot, "/players/@me", { position });

export async function seatBots(roomId, slot, positions) {
  for (const position of positions) await api("PUT", `${tablePath(roomId, slot)}/bots/${position}`);
}

/** True once the user plays nowhere. Leaving a running game loses it, so that is asked first. */
export async function giveUpSeat() {
  if (!session.seat) return true;
  const { channel_id, slot } = session.seat;
  const path = tablePath(channel_id, slot);
  const { summary } = await api("GET", path);
  const question = t(summary.held ? "held.leave.ask" : "table.leave.ask");
  if (summary.status === "playing" && !(await confirm(question, t("table.leave")))) return false;
  await api("DELETE", `${path}/players/@me`);
  noteSeat({ channel_id, slot, view: { viewer_position: null } });
  return true;
}

const DAY_SECONDS = 86_400;

/** A link that lasts a week. Each is reused for a day, because a room has a limit on invites. */
export async function inviteUrl(roomId, slot) {
  const key = `invite.${roomId}`;
  if (!(readStored(key)?.renewAt > now())) {
    const { code } = await api("POST", `/channels/${roomId}/invites`, { max_age: 7 * DAY_SECONDS });
    writeStored(key, { code, renewAt: now() + DAY_SECONDS * 1000 });
  }
  return `${location.origin}/#/invite/${readStored(key).code}${slot ? `/${slot}` : ""}`;
}
