// Getting to a table: rooms, slots, seats, bots and invitations.

import { Refusal, api } from "./api.js";
import { now } from "./clock.js";
import { t } from "./language.js";
import { persistentStore, readStored, scopedStore, writeStored } from "./storage.js";
import { plainName } from "./names.js";
import { awaitRoom, noteSeat, rooms, session } from "./session.js";
import { positionsOf } from "./site.js";
import { joinRoom } from "./voice.js";
import { confirm } from "./widgets.js";

export const tablePath = (roomId, slot) => `/channels/${roomId}/table-games/${slot}`;
export const tableHash = (roomId, slot) => `#/room/${roomId}/${slot}`;
export const tableName = (slot) => t("table.name", { number: Number(slot.slice(1)) });
export const isSlot = (text) => /^T\d\d$/.test(text);
export const isOpen = (summary) => Boolean(summary) && summary.status !== "ended";
export const freePositions = (summary) =>
  positionsOf(summary).filter((free) => !summary.players.some(({ position }) => position === free));

/** A table's players, and those for whom it keeps a chair. */
export const peopleOf = ({ players, reserved = {} }) => [...players, ...Object.values(reserved).map((user_id) => ({ user_id }))];

/** The positions that the user may take: the one reserved for them, or else those reserved for nobody. */
export function openPositions(summary) {
  const keptFor = (id) => freePositions(summary).filter((position) => summary.reserved?.[position] === id);
  return keptFor(session.user.id).length ? keptFor(session.user.id) : keptFor(undefined);
}

/** Whether the table that follows an ended one is a lobby with the same terms, and a chair for the user. */
export function mayRejoin(next, ended) {
  const terms = ({ game, speed, ranked, options, player_count, minutes, increment }) =>
    JSON.stringify([game, speed, ranked, options, player_count, minutes, increment]);
  return next.status === "lobby" && terms(next) === terms(ended) && openPositions(next).length > 0;
}

/** An account plays one game at a time, so it has one store, which is empty for each new game. */
export const seatStore = (gameId) => scopedStore(persistentStore(`table.${session.user.id}`), "@game", gameId);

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
  const room = await createRoom(t("room.default", { name: plainName(session.user) }));
  if (!room.layout.slots.length) throw new Refusal({ code: "UNKNOWN_TABLE_GAME" });
  return [room.id, room.layout.slots[0]];
}

async function takeSeat(method, roomId, slot, ending, body) {
  const view = await api(method, tablePath(roomId, slot) + ending, {
    ...body,
    connection_id: await joinRoom(roomId),
  });
  noteSeat({ channel_id: roomId, slot, view });
  return view;
}

/** Every unranked table is casual. */
export const openTable = (roomId, slot, terms) =>
  takeSeat("POST", roomId, slot, "", { ...terms, casual: terms.ranked ? undefined : true });

export const sitDown = (roomId, slot, position) =>
  takeSeat("PUT", roomId, slot, "/players/@me", { position });

export async function seatBots(roomId, slot, positions, level) {
  for (const position of positions) await api("PUT", `${tablePath(roomId, slot)}/bots/${position}`, level && { level });
}

let leaving = false;

/** Whether the user's seat is going because they asked for that. */
export const isLeaving = () => leaving;

function leavingQuestion({ status, held, casual, players }) {
  const others = players.filter(({ user_id }) => user_id !== session.user.id);
  if (status !== "playing") return null;
  if (held) return "held.leave.ask";
  if (!casual || players.length < 3) return "table.leave.ask";
  return others.some(({ bot }) => !bot) ? "table.leave.to_bot" : "table.leave.cancel";
}

/** True once the user plays nowhere. Leaving a running game loses it, so that is asked first. */
export async function giveUpSeat() {
  if (!session.seat) return true;
  const { channel_id, slot } = session.seat;
  const path = tablePath(channel_id, slot);
  const { summary } = await api("GET", path);
  const question = leavingQuestion(summary);
  if (question && !(await confirm(t(question), t("table.leave")))) return false;
  leaving = true;
  await api("DELETE", `${path}/players/@me`).finally(() => (leaving = false));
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
