// Getting to a table: rooms, slots, seats and bots.

import { api, request } from "./api.js";
import { t } from "./language.js";
import { persistentStore, scopedStore } from "./storage.js";
import { awaitRoom, noteSeat, session } from "./session.js";
import { positionsOf } from "./site.js";
import { joinRoom } from "./voice.js";
import { confirm, quietly } from "./widgets.js";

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

/** Open a table in a new room of its own, so that a link to it leads to no other game. Resolves to `[roomId, slot, view]`. */
export async function openPrivateTable(name, terms) {
  const { guild_id, channel_id } = await (await request("POST", "/web/rooms", { name })).json();
  const [slot] = (await awaitRoom(({ id }) => id === channel_id)).layout.slots;
  try {
    return [channel_id, slot, await openTable(channel_id, slot, terms)];
  } catch (error) {
    // With no answer, the table may have been opened after all.
    if (error.code !== "OFFLINE") await quietly(api("POST", `/guilds/${guild_id}/delete`));
    throw error;
  }
}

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
