// Getting to a table: rooms, slots, seats and bots.

import { api, isRefusal, readJson } from "./api.js";
import { t } from "./language.js";
import { must } from "./must.js";
import { playersOf } from "./players.js";
import { awaitRoom, noteSeat, session } from "./session.js";
import { positionsOf } from "./site.js";
import { persistentStore, scopedStore } from "./storage.js";
import { joinRoom, whileInRoom } from "./voice.js";
import { confirm, quietly } from "./widgets.js";

/** @import { AnyView, Api, Terms } from "/web/kit.js" */

/** @typedef {NonNullable<Api.NewBot["level"]>} Level */

/** @param {string} roomId @param {string} slot */
export const tablePath = (roomId, slot) => /** @type {const} */ (`/channels/${roomId}/table-games/${slot}`);
/** @param {string} roomId @param {string} slot */
export const tableHash = (roomId, slot) => `#/room/${roomId}/${slot}`;
/** @param {string} slot */
export const tableName = (slot) => t("table.name", { number: Number(slot.slice(1)) });
/** @param {string} text */
export const isSlot = (text) => /^T\d\d$/.test(text);
/** @param {Api.Summary | null | undefined} summary */
export const isOpen = (summary) => summary != null && summary.status !== "ended";
/** @param {Api.Summary} summary */
export const freePositions = (summary) =>
  positionsOf(summary).filter((free) => !summary.players.some(({ position }) => position === free));

/**
 * A table's players, and those for whom it keeps a chair.
 * @param {Api.Summary} summary @returns {{user_id: string, bot?: boolean}[]}
 */
export const peopleOf = ({ players, reserved }) => [
  ...players,
  ...Object.values(reserved ?? {}).map((user_id) => ({ user_id })),
];

/**
 * The positions that the user may take: the one reserved for them, or else those reserved for nobody.
 * @param {Api.Summary} summary
 */
export function openPositions(summary) {
  /** @param {string | undefined} id */
  const keptFor = (id) => freePositions(summary).filter((position) => summary.reserved?.[position] === id);
  return keptFor(must(session.user).id).length ? keptFor(must(session.user).id) : keptFor(undefined);
}

/**
 * Whether the table that follows an ended one is a lobby with the same terms, and a chair for the user.
 * @param {Api.Summary} next @param {Api.Summary} ended
 */
export function mayRejoin(next, ended) {
  /** @param {Api.Summary} summary */
  const terms = ({ game, speed, ranked, options, player_count, minutes, increment }) =>
    JSON.stringify([game, speed, ranked, options, player_count, minutes, increment]);
  return next.status === "lobby" && terms(next) === terms(ended) && openPositions(next).length > 0;
}

/**
 * An account plays one game at a time, so it has one store, which is empty for each new game.
 * @param {string | null} gameId
 */
export const seatStore = (gameId) => scopedStore(persistentStore(`table.${must(session.user).id}`), "@game", gameId);

/** @param {string} roomId */
export async function listTables(roomId) {
  return (await api("GET", `/channels/${roomId}/table-games?connection_id=${await joinRoom(roomId)}`)).tables;
}

/** @param {string} name */
export async function createRoom(name) {
  const { id } = await api("POST", "/guilds", { name });
  return awaitRoom((room) => room.guild.id === id);
}

/** @param {string} roomId @param {string} slot @param {(connectionId: string) => Promise<Api.TableView>} ask */
function takeSeat(roomId, slot, ask) {
  return whileInRoom(roomId, async (connectionId) => {
    const view = await ask(connectionId);
    noteSeat({ channel_id: roomId, slot, view });
    return view;
  });
}

/**
 * Every unranked table is casual, and a ranked one outlasts a phone call.
 * @template {Terms} Chosen
 * @param {Chosen} terms
 */
export const forgiving = (terms) =>
  terms.ranked ? { ...terms, grace_seconds: terms.grace_seconds ?? 120 } : { ...terms, casual: true };

/**
 * @param {string} roomId @param {string} slot @param {Terms} terms
 */
export const openTable = (roomId, slot, terms) =>
  takeSeat(roomId, slot, (connection_id) =>
    api("POST", tablePath(roomId, slot), { ...forgiving(terms), connection_id }),
  );

/**
 * Open a table in a new room of its own, so that a link to it leads to no other game. Resolves to `[roomId, slot, view]`.
 * @param {string} name @param {Terms} terms @returns {Promise<[string, string, Api.TableView]>}
 */
export async function openPrivateTable(name, terms) {
  /** @type {Api.WebPrivateRoom} */
  const { guild_id, channel_id } = await readJson("POST", "/web/rooms", { name });
  const [slot] = (await awaitRoom(({ id }) => id === channel_id)).layout.slots;
  try {
    return [channel_id, slot, await openTable(channel_id, slot, terms)];
  } catch (error) {
    // With no answer, the table may have been opened after all.
    if (!isRefusal(error, "OFFLINE")) await quietly(api("POST", `/guilds/${guild_id}/delete`));
    throw error;
  }
}

/** @param {string} roomId @param {string} slot @param {number} position */
export const sitDown = (roomId, slot, position) =>
  takeSeat(roomId, slot, (connection_id) =>
    api("PUT", `${tablePath(roomId, slot)}/players/@me`, { position, connection_id }),
  );

/** @param {string} roomId @param {string} slot @param {number[]} positions @param {Level | null} [level] */
export async function seatBots(roomId, slot, positions, level) {
  for (const position of positions)
    await api("PUT", `${tablePath(roomId, slot)}/bots/${position}`, level ? { level } : undefined);
}

let leaving = false;

/** Whether the user's seat is going because they asked for that. */
export const isLeaving = () => leaving;

/**
 * Ask whether to resign or leave, with what is lost if the game is one of a match.
 * @param {string} question @param {string} yes @param {Api.TableView} table
 */
export function confirmLoss(question, yes, { summary, game_view }) {
  const totals = Object.entries(/** @type {AnyView | null} */ (game_view)?.match?.totals ?? {});
  const players = playersOf(summary.players);
  const score = totals.map(([position, total]) => `${players[position].name} ${total}`).join(", ");
  const ofMatch = `${question}.match`;
  return confirm(t(score && t.has(ofMatch) ? ofMatch : question, { score }), t(yes));
}

/** @param {Api.Summary} summary */
function leavingQuestion({ status, held, casual, players }) {
  const others = players.filter(({ user_id }) => user_id !== must(session.user).id);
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
  const table = await api("GET", path);
  const { summary } = table;
  const question = leavingQuestion(summary);
  if (question && !(await confirmLoss(question, "table.leave", table))) return false;
  leaving = true;
  await api("DELETE", `${path}/players/@me`).finally(() => (leaving = false));
  noteSeat({ channel_id, slot, view: { summary, viewer_position: null } });
  return true;
}
